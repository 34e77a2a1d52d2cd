"""Firefox in place of Chromium, for the page's tests: `FIREFOX=firefox-esr pytest ...`.

Playwright drives a stock Firefox over WebDriver BiDi, which can do less than its Chromium driver.
Firefox 153 needs Playwright 1.64: later ones send it a command that it does not know.
"""

import atexit
import os
import shutil
import tempfile
from functools import cache
from pathlib import Path

import pytest
from playwright.sync_api import Error

FIREFOX = os.environ.get("FIREFOX")
QUIET = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.region.network.url": "",
    "browser.safebrowsing.downloads.remote.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "toolkit.telemetry.server": "data:,",
}
LIKE_CHROMIUM = {"ui.prefersReducedMotion": 1, "ui.useOverlayScrollbars": 1}
"""What Chromium's driver sets up by itself: no motion, and scrollbars that take no room."""


@cache
def _downloads():
    folder = Path(tempfile.mkdtemp())
    atexit.register(shutil.rmtree, folder)
    return folder


def launch_firefox(playwright):
    path = shutil.which(FIREFOX)
    assert path, f"FIREFOX is {FIREFOX!r}, which was not found. Give the name or path of Firefox."
    browser = playwright.firefox.launch(
        channel="moz-firefox",
        executable_path=path,
        downloads_path=_downloads(),
        firefox_user_prefs=QUIET | LIKE_CHROMIUM,
        # Without this, a released Firefox ignores services.settings.server.
        env=os.environ | {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"},
    )
    try:
        browser.new_context().close()
    except Error as error:
        pytest.fail(f"This Playwright cannot drive this Firefox. Try playwright==1.64.1. {error}")
    return browser


def saved_after_click(button, patience):
    """The file that the click downloads. The driver does not report one that a script has made."""
    before = set(_downloads().iterdir())
    button.click()
    for _ in range(patience // 100):
        button.page.wait_for_timeout(100)
        # Until a file is whole, Firefox has an empty one and a ".part" beside it.
        match list(set(_downloads().iterdir()) - before):
            case [file] if file.suffix != ".part" and file.stat().st_size:
                return file
    pytest.fail("Firefox has saved no file.")


def not_in_firefox(reason):
    return pytest.mark.skipif(bool(FIREFOX), reason=reason)
