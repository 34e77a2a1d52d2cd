PYTHON ?= python3
BIN := .venv/bin
# Left to find its plugins, pytest recompiles all of Hypothesis in each process.
PYTEST := $(BIN)/pytest --disable-plugin-autoload -p xdist.plugin
BIOME := .venv/node/node_modules/.bin/biome
QUICK := tests/games tests/engine tests/table tests/promises \
	tests/shared/test_translations.py tests/test_boundaries.py tests/test_doctests.py
export PATH := $(CURDIR)/$(BIN):$(PATH)

.PHONY: lab app class test quick fast-tests lint lint-js pytest browser test-install bench notebooks translations

lab: .venv/.jupyter
	$(BIN)/jupyter trust notebooks/*.ipynb
	JUPYTER_CONFIG_PATH="$(CURDIR)/tools/jupyterlab$${JUPYTER_CONFIG_PATH:+:$$JUPYTER_CONFIG_PATH}" \
		$(BIN)/jupyter lab --allow-root --notebook-dir=. --LabApp.app_settings_dir=$(CURDIR)/tools/jupyterlab \
		--LabApp.default_url=/lab/tree/notebooks/00-start-here.ipynb

app: .venv/.jupyter
	$(BIN)/boardkit app

class: .venv/.jupyter
	$(BIN)/boardkit class

# Where Python is told to keep no bytecode, each kernel would compile the package anew.
test: .venv/.dev
	$(BIN)/python -m compileall -q boardkit
	$(MAKE) --no-print-directory -j 3 lint pytest browser

# About a minute: the checks of `make lint`, and the tests that are not marked slow.
quick: .venv/.dev
	$(MAKE) --no-print-directory -j 2 lint fast-tests

fast-tests: .venv/.dev
	$(PYTEST) -q -n 2 --dist loadscope --no-loadscope-reorder -m "not slow" $(QUICK)

lint: .venv/.dev lint-js
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# biome.json names the files. Without Node this is skipped, and under CI=true it fails.
lint-js: .venv/.dev
	@if command -v npm >/dev/null; then \
		[ -x $(BIOME) ] || npm install --silent --no-save --prefix .venv/node @biomejs/biome@2; \
		$(BIOME) lint --error-on-warnings; \
	else echo "Node was not found, so the JavaScript is not checked."; [ "$$CI" != true ]; fi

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
	$(BIN)/python -m tests.benchmarks.app
	$(BIN)/python -m tests.benchmarks.classroom
	$(BIN)/python -m tests.benchmarks.site
	$(BIN)/python -m tests.benchmarks.speed
	$(BIN)/python -m tests.benchmarks.simulate
	$(BIN)/python -m tests.benchmarks.greedy
	$(BIN)/python -m tests.benchmarks.review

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
