"""One server, one browser and one window serve all these tests, since each is slow to start."""

import os

import pytest

from tests.browser.firefox import FIREFOX
from tests.browser.jupyter import copy_lessons, find_chromium, jupyterlab


# Not for the session: Playwright keeps an event loop running, which other tests would notice.
@pytest.fixture(scope="package")
def new_window(tmp_path_factory):
    if not (FIREFOX or find_chromium()):
        missing = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        missing("Chromium was not found. Install it, or give its path in CHROMIUM.")
    with jupyterlab(tmp_path_factory.mktemp("lab")) as make:
        yield make


@pytest.fixture(scope="package")
def _window(new_window):
    window = new_window()
    yield window
    window.close()


@pytest.fixture
def blank(new_window):
    """A window of its own, with no page in it."""
    window = new_window()
    yield window
    window.close()
    assert window.errors == []


@pytest.fixture
def lab(_window):
    """JupyterLab with nothing open. A console error or a request to another host fails the test."""
    _window.clear()
    copy_lessons(_window.folder)  # JupyterLab may have saved over them.
    yield _window
    assert _window.errors == []


@pytest.fixture
def notebook(_window, request):
    """A notebook with boardkit imported, which a module's tests share. Use `set_cells`."""
    if _window.kept_for is not request.module:
        _window.clear()
        _window.run("")
        _window.kept_for = request.module
    _window.errors.clear()
    yield _window
    assert _window.errors == []
