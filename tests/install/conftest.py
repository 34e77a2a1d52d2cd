import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.jupyter import PATIENCE, QUIET, find_chromium


@pytest.fixture(scope="module")
def browser():
    if not find_chromium():
        missing = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        missing("Chromium was not found. Install it, or give its path in CHROMIUM.")
    with sync_playwright() as playwright:
        expect.set_options(timeout=PATIENCE / 2)
        yield playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)
