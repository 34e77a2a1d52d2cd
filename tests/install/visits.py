"""What a visitor does on the servers of a fresh install."""

import secrets
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.browser.jupyter import PATIENCE, Lab
from tests.browser.visiting import free_port, running, table_of, visitor


@contextmanager
def jupyter_server(environment):
    """JupyterLab and Voilà under a path, as on Binder. Yields the address and the token."""
    port, token = free_port(), secrets.token_hex()
    address = f"http://127.0.0.1:{port}/user/student"
    command = [
        *(environment.programs / "jupyter-lab", "--no-browser", "--allow-root", "--ip=127.0.0.1"),
        *(f"--port={port}", f"--IdentityProvider.token={token}"),
        "--ServerApp.base_url=/user/student/",
        "--LabApp.expose_app_in_browser=True",
        "--LanguageServerManager.autodetect=False",
        "--LabApp.news_url=",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    with running(command, f"{address}/api", environment.folder, **environment.options):
        yield address, token


def takes_a_move(table):
    before = table.step
    table.play(*next(moves for _, moves, lit in table.gestures() if lit))
    assert table.step > before


def a_table_plays_in_jupyterlab(browser, address, token, folder):
    lab = Lab(browser, address, token, folder)
    lab.context.set_default_timeout(PATIENCE)
    takes_a_move(lab.table('table = bk.Table(bk.load("elemental").start(7))\ntable'))
    assert lab.python("table.match.step") > 0
    lab.close()


def a_course_is_played(browser, address, page):
    """A game and an exercise of binder/course.py. `page` is a link that lacks only its query.
    Gives the browser's errors."""
    window = visitor(browser, address, f"{page}game=leaky&seed=7")
    table = table_of(window)
    expect(window.page.locator(".bk-house")).to_contain_text("unless it is cast from water")
    takes_a_move(table)

    window.page.goto(f"{page}exercise=seals", timeout=PATIENCE)
    window.page.locator(".bk-choices button", has_text="refused").last.click(timeout=PATIENCE)
    expect(window.page.locator(".bk-feedback")).to_contain_text("spell.on_sealed")
    window.close()
    return window.errors
