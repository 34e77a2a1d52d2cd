"""Nothing dead looks alive."""

import pytest
from playwright.sync_api import expect

from tests.browser.jupyter import KERNEL, PATIENCE, Lab, serve

CELLS = (
    "bk.Table(bk.load('garden'), seed=1, lang='es')",
    "from boardkit.exercises import stock; stock('elemental', lang='it')['ward']",
)
TEN_SECONDS = 10_000


@pytest.fixture
def window(new_window):
    """Its console is not checked, since JupyterLab logs its own loss there."""
    window = new_window()
    yield window
    window.close()


def show_a_table_and_an_exercise(window):
    window.run("")
    window.set_cells(*CELLS)
    for shown in (".bk-table .bk-can", ".bk-choices"):
        window.page.locator(shown).first.wait_for(state="attached", timeout=PATIENCE)
    assert not window.page.locator(".bk-gone:not([hidden])").count()


def assert_both_say_so(window):
    for part, words in [("board", "Python se ha detenido"), ("card", "Python si è fermato")]:
        notice = window.page.locator(f'[data-part="{part}"] > .bk-gone:not([hidden])')
        expect(notice).to_contain_text(words, timeout=TEN_SECONDS)
    assert not window.page.locator(".bk-pane:not([inert]), .bk-stage:not([inert])").count()


@pytest.mark.parametrize("ending", ["restart", "shutdown"])
def test_a_restarted_or_culled_kernel(window, ending):
    show_a_table_and_an_exercise(window)
    kernel = window.page.evaluate(f"{KERNEL}.id")
    if ending == "restart":
        window.page.evaluate(f"void {KERNEL}.restart()")
    else:  # As the server's culler does, with no word to the page.
        window.context.request.delete(f"{window.address}/api/kernels/{kernel}?token={window.token}")
    assert_both_say_so(window)


def test_a_stopped_server(blank, tmp_path):
    with serve(tmp_path) as (address, token):
        window = Lab(blank.context.browser, address, token, tmp_path)
        show_a_table_and_an_exercise(window)
    assert_both_say_so(window)
    window.context.close()


def test_a_kernel_that_is_only_busy_has_not_gone(blank):
    show_a_table_and_an_exercise(blank)
    watch = """() => { window.wasGone = false; new MutationObserver(() => {
        wasGone ||= !!document.querySelector(".bk-gone:not([hidden])");
    }).observe(document.body, {subtree: true, attributeFilter: ["hidden"]}); }"""
    blank.page.evaluate(watch)
    blank.python(run="import time; time.sleep(5)")
    assert blank.page.evaluate("wasGone") is False
