"""`boardkit app` when the server or the network goes away."""

from playwright.sync_api import expect

from tests.browser.jupyter import PATIENCE, Lab
from tests.browser.test_page import any_move, follow, match_on
from tests.browser.visiting import app, command, free_port


def test_a_restarted_server_goes_on_from_the_same_step(blank, tmp_path):
    port = free_port()
    window = Lab(blank.context.browser, f"http://localhost:{port}/", "", None)
    notice = window.page.locator('[data-part="board"] > .bk-gone')
    with app(command(), tmp_path, port=port):
        table = follow(window, "game=elemental&lang=es")
        any_move(table)
        before = match_on(window)
    expect(notice).to_contain_text("Tu partida está guardada", timeout=10_000)
    with app(command(), tmp_path, port=port):
        expect(notice).to_be_hidden(timeout=PATIENCE)
        assert match_on(window) == before
        any_move(table)
    window.close()


def test_a_network_that_goes_silent_is_noticed_and_the_match_goes_on_after_it(blank, tmp_path):
    is_cut = [False]

    def relay(page_side):
        server_side = page_side.connect_to_server()
        page_side.on_message(lambda text: is_cut[0] or server_side.send(text))
        server_side.on_message(lambda text: is_cut[0] or page_side.send(text))

    with app(command(), tmp_path) as address:
        window = Lab(blank.context.browser, f"{address}/", "", None)
        window.page.route_web_socket("**/socket", relay)
        notice = window.page.locator('[data-part="board"] > .bk-gone')
        table = follow(window, "game=garden")
        any_move(table)
        before, is_cut[0] = match_on(window), True
        expect(notice).to_be_visible(timeout=10_000)
        is_cut[0] = False
        expect(notice).to_be_hidden(timeout=PATIENCE)
        assert match_on(window) == before
        any_move(table)
        window.close()
