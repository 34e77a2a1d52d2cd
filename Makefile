PYTHON ?= python3
BIN := .venv/bin
# Left to find its plugins, pytest recompiles all of Hypothesis in each process.
PYTEST := $(BIN)/pytest --disable-plugin-autoload -p nbval.plugin -p xdist.plugin
export PATH := $(CURDIR)/$(BIN):$(PATH)

.PHONY: lab app test lint pytest browser test-install bench notebooks translations

lab: .venv/.jupyter
	$(BIN)/jupyter trust notebooks/*.ipynb
	$(BIN)/jupyter lab --allow-root --notebook-dir=. --LabApp.app_settings_dir=$(CURDIR)/tools/jupyterlab \
		--LabApp.default_url=/lab/tree/notebooks/00-start-here.ipynb

app: .venv/.jupyter
	$(BIN)/boardkit app

# Where Python is told to keep no bytecode, each kernel would compile the package anew.
test: .venv/.dev
	$(BIN)/python -m compileall -q boardkit
	$(MAKE) --no-print-directory -j 3 lint pytest browser

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# These give way to the browser tests, which run one after another. tests/conftest.py sets the order.
pytest: .venv/.dev
	nice $(PYTEST) -n 2 --dist loadscope --no-loadscope-reorder --ignore=tests/browser

browser: .venv/.dev
	$(PYTEST) tests/browser

# Builds fresh environments, so it needs a package index.
test-install: .venv/.dev
	$(BIN)/pytest -n 2 --dist loadscope tests/install

bench: .venv/.bench
	$(BIN)/python -m tests.benchmarks.repaint
	$(BIN)/python -m tests.benchmarks.speed
	$(BIN)/python -m tests.benchmarks.simulate

notebooks: .venv/.dev
	$(BIN)/python tools/notebooks.py

translations: .venv/.dev
	$(BIN)/python tools/translations.py

$(BIN)/python:
	$(PYTHON) -m venv .venv

# Installs the extra of that name, and again whenever pyproject.toml changes.
.venv/.%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[$*]"
	touch $@
