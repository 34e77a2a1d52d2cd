"""binder/, followed step by step as repo2docker does, and then a link opened on the result."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import urllib.request
import warnings

import nbformat
from playwright.sync_api import expect, sync_playwright

from boardkit.app.reopening import VIEW
from tests.browser.jupyter import PATIENCE, QUIET, find_chromium
from tests.browser.visiting import free_port, own_settings, running, two_students_follow_a_link
from tests.install.fresh import repository, run


def python_for(runtime):
    version = runtime.strip().removeprefix("python-")
    asked = [f"python{version}", "-c", "import sys; print(sys.executable)"]
    if shutil.which(asked[0]):
        env = os.environ | {"PYENV_VERSION": version}
        if found := subprocess.run(asked, env=env, capture_output=True, text=True).stdout.strip():
            return found
    warnings.warn(f"Binder uses Python {version}, which is not installed here.", stacklevel=1)
    return sys.executable


def test_a_link_works_on_what_binder_builds(tmp_path):
    home, programs = repository(tmp_path / "home"), tmp_path / "env/bin"
    steps = {path.name for path in (home / "binder").iterdir()}
    assert steps == {"runtime.txt", "requirements.txt", "postBuild", "play.ipynb"}
    env = own_settings(tmp_path) | {"PATH": f"{programs}{os.pathsep}{os.defpath}"}
    there = {"cwd": home, "env": env | {"MPLCONFIGDIR": str(tmp_path / "matplotlib")}}

    run(python_for((home / "binder/runtime.txt").read_text()), "-m", "venv", programs.parent)
    run(programs / "pip", "install", "-r", "binder/requirements.txt", **there)
    run(home / "binder/postBuild", **there)
    lesson = "notebooks/01-elemental.ipynb"
    assert "already signed" in run(programs / "jupyter", "trust", lesson, **there)

    port, token = free_port(), secrets.token_hex()
    address = f"http://127.0.0.1:{port}/user/student"
    server = [
        *(programs / "jupyter-lab", "--no-browser", "--allow-root", "--ip=127.0.0.1"),
        *(f"--port={port}", f"--IdentityProvider.token={token}"),
        "--ServerApp.base_url=/user/student/",
    ]
    assert find_chromium(), "Chromium was not found. Install it, or give its path in CHROMIUM."
    with running(server, f"{address}/api", tmp_path, **there), sync_playwright() as playwright:
        expect.set_options(timeout=PATIENCE)
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)
        two_students_follow_a_link(browser, address, token)

        view = {"model_id": "gone", "made_by": "boardkit"}
        board = nbformat.v4.new_output("display_data", {"text/plain": "a board", VIEW: view})
        cell = nbformat.v4.new_code_cell(outputs=[board])
        nbformat.write(nbformat.v4.new_notebook(cells=[cell]), home / "saved.ipynb")
        with urllib.request.urlopen(f"{address}/api/contents/saved.ipynb?token={token}") as answer:
            [reopened] = json.load(answer)["content"]["cells"]
        assert reopened["outputs"][0]["data"] == {"text/plain": "a board"}
