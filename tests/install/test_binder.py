"""binder/, followed step by step as repo2docker does, and then links opened on the result."""

import json
import urllib.request

import nbformat
import pytest
from playwright.sync_api import expect

from boardkit.app.reopening import VIEW
from boardkit.links.addresses import PAGE
from tests.browser.jupyter import PATIENCE, Lab
from tests.browser.visiting import two_students_follow_a_link
from tests.install.fresh import Environment, python_of, repository, run
from tests.install.visits import a_course_is_played, jupyter_server, takes_a_move

BINDER_HAS = {"jupyterlab": "4.4.9", "ipykernel": "7.0.1"}
"""What repo2docker installs before it reads binder/."""


@pytest.fixture(scope="module")
def image(tmp_path_factory):
    folder = tmp_path_factory.mktemp("binder")
    home = repository(folder / "home")
    steps = {path.name for path in (home / "binder").iterdir()}
    assert steps == {"runtime.txt", "requirements.txt", "postBuild", "play.ipynb", "course.py"}
    version = (home / "binder/runtime.txt").read_text().strip().removeprefix("python-")
    image = Environment(folder, home, python_of(version))
    image.install(*map("==".join, BINDER_HAS.items()))
    image.install("-r", "binder/requirements.txt")
    run(home / "binder/postBuild", **image.options)
    return image


@pytest.fixture(scope="module")
def server(image):
    with jupyter_server(image) as address_and_token:
        yield address_and_token


def test_binders_own_versions_are_kept(image):
    asked = f"from importlib.metadata import version; print(*map(version, {list(BINDER_HAS)}))"
    assert image.run("python", "-c", asked).split() == list(BINDER_HAS.values())


def test_the_lessons_are_trusted(image):
    assert "already signed" in image.run("jupyter", "trust", "notebooks/01-elemental.ipynb")


def test_a_link_is_played(browser, server):
    two_students_follow_a_link(browser, *server)


def test_the_courses_game_and_exercise_open(browser, server):
    address, token = server
    a_course_is_played(browser, address, f"{address}/voila/render/{PAGE}?token={token}&")


def test_the_first_lesson_plays_and_its_link_opens_the_manual_as_a_page(browser, server, image):
    lab = Lab(browser, *server, image.home)
    lab.context.set_default_timeout(PATIENCE)
    lab.open("notebooks/00-start-here.ipynb")
    lab.run_all()
    takes_a_move(lab.table())

    lab.select_cell(len(nbformat.read(image.home / "notebooks/00-start-here.ipynb", 4).cells) - 1)
    lab.page.get_by_role("link", name="The teacher's guide").click()
    title = (image.home / "docs/teaching.md").read_text("utf-8").splitlines()[0]
    expect(lab.page.locator(".jp-MarkdownViewer h1")).to_contain_text(title.removeprefix("# "))
    lab.close()


def test_a_board_whose_kernel_has_gone_reopens_as_its_picture(server, image):
    address, token = server
    view = {"model_id": "gone", "made_by": "boardkit"}
    board = nbformat.v4.new_output("display_data", {"text/plain": "a board", VIEW: view})
    cell = nbformat.v4.new_code_cell(outputs=[board])
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), image.home / "saved.ipynb")
    with urllib.request.urlopen(f"{address}/api/contents/saved.ipynb?token={token}") as answer:
        [reopened] = json.load(answer)["content"]["cells"]
    assert reopened["outputs"][0]["data"] == {"text/plain": "a board"}
