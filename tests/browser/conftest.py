import os

import pytest

from tests.browser.jupyter import copy_lessons, find_chromium, serve, windows


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    if not find_chromium():
        missing = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        missing("Chromium was not found. Install it, or give its path in CHROMIUM.")
    folder = tmp_path_factory.mktemp("lab")
    with serve(folder) as (address, token):
        yield folder, address, token


# Not for the whole run: Playwright keeps an event loop running, which other tests would notice.
@pytest.fixture(scope="module")
def new_window(server):
    copy_lessons(server[0])  # JupyterLab may have saved over them.
    with windows(*server) as make:
        yield make


@pytest.fixture(scope="module")
def _window(new_window):
    window = new_window()
    yield window
    window.close()


@pytest.fixture
def lab(_window):
    """JupyterLab with nothing open. A console error or a request to another host fails the test."""
    _window.clear()
    yield _window
    assert _window.errors == []


@pytest.fixture(scope="module")
def _open_notebook(new_window):
    window = new_window()
    window.run("")
    yield window
    window.close()


@pytest.fixture
def notebook(_open_notebook):
    """One window and kernel for a whole module, with boardkit imported. Use `set_cells`."""
    _open_notebook.errors.clear()
    yield _open_notebook
    assert _open_notebook.errors == []
