"""A repository and environments made from nothing, away from the checkout."""

import os
import shutil
import subprocess
import sys
import warnings

from tests.browser.jupyter import ROOT
from tests.browser.visiting import own_settings


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, f"{command}\n{done.stdout}\n{done.stderr}"
    return done.stdout


def repository(folder):
    """A git repository of the checkout's files as they are now, less the ignored ones."""
    names = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in filter(lambda name: (ROOT / name).is_file(), names.split("\0")):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, folder / name)
    git = ["git", "-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false"]
    for step in (["init"], ["add", "."], ["commit", "--message=Snapshot"]):
        run(*git, *step, cwd=folder)
    return folder


def python_of(version):
    """That Python, such as "3.12". Where it is missing, this one stands in, with a warning."""
    asked = [f"python{version}", "-c", "import sys; print(sys.executable)"]
    if shutil.which(asked[0]):
        env = os.environ | {"PYENV_VERSION": version}
        if found := subprocess.run(asked, env=env, capture_output=True, text=True).stdout.strip():
            return found
    warnings.warn(f"Python {version} is not installed here.", stacklevel=1)
    return sys.executable


class Environment:
    """A new virtual environment in `folder`, whose programs run in `home` with new settings."""

    def __init__(self, folder, home, python):
        self.folder, self.home, self.programs = folder, home, folder / "env/bin"
        env = own_settings(folder) | {
            "PATH": f"{self.programs}{os.pathsep}{os.defpath}",
            "MPLCONFIGDIR": str(folder / "matplotlib"),
        }
        env.pop("PYTHONDONTWRITEBYTECODE", None)  # Or each kernel would compile pandas anew.
        self.options = {"cwd": home, "env": env}
        run(python, "-m", "venv", "--without-pip", self.programs.parent)

    def install(self, *arguments):
        uv = [sys.executable, "-m", "uv", "pip", "install", "--python", self.programs / "python"]
        run(*uv, *arguments, cwd=self.home)

    def run(self, program, *arguments):
        return run(self.programs / program, *arguments, **self.options)
