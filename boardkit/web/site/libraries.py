"""The Python that a site carries: the kit, the libraries of playing, and installed games."""

import ast
import re
import shutil
import sys
from collections.abc import Collection, Iterator
from importlib.metadata import entry_points
from importlib.util import find_spec
from pathlib import Path
from zipfile import ZipFile

from boardkit.engine.rules.registry import GROUP, OURS
from boardkit.engine.text.texts import KIT, languages
from boardkit.web import runtime

REQUIREMENTS = ("babel>=2.14", "pydantic>=2.9", "pygments>=2.17", "segno>=1.6", "tomli-w>=1.0")
UNUSED = re.compile(
    r"pydantic/(v1/|mypy)|.*\.pyi$|.*\.dist-info/(?!.*(?i:licen[sc]e))"
    r"|pygments/(lexers|formatters|styles)/(?!(__init__|_mapping|python|html|default)\.py)"
)
NOT_IN_A_BROWSER = ("adapters", "app", "binder", "classroom", "docs", "notebooks", "widgets")
NEVER = shutil.ignore_patterns("__pycache__", ".*")


def add_libraries(folder: Path) -> None:
    """Of Babel's eleven megabytes, only the kit's own languages are taken."""
    spoken = {"root", "en_US", *languages()}
    for wheel in runtime.wheels(REQUIREMENTS):
        with ZipFile(wheel) as archive:
            for name in archive.namelist():
                is_foreign = "/locale-data/" in name and name.endswith(".dat")
                if not (UNUSED.match(name) or (is_foreign and Path(name).stem not in spoken)):
                    archive.extract(name, folder)


def add_kit(folder: Path) -> None:
    def left_out(where: str, names: list[str]) -> set[str]:
        # The page loads its scripts and styles itself.
        unused = {KIT: NOT_IN_A_BROWSER, KIT / "web": ("static",)}.get(Path(where), ())
        return NEVER(where, names) | set(unused)

    shutil.copytree(KIT, folder / "boardkit", ignore=left_out, copy_function=shutil.copyfile)


def add_installed_games(folder: Path, at_hand: set[str]) -> dict[str, str]:
    """Returns the games that cannot run in a browser, each with the reason. The packages of the
    others are added to `at_hand`."""
    lines, left_out = [], {}
    for entry in entry_points(group=GROUP):
        if entry.name in OURS:
            continue
        package = entry.module.partition(".")[0]
        if reason := _add_package(package, folder, at_hand):
            left_out[entry.name] = reason
        else:
            lines.append(f"{entry.name} = {entry.value}\n")
            at_hand.add(package)
    (listing := folder / "installed_games-0.dist-info").mkdir(parents=True)
    (listing / "METADATA").write_text("Name: installed-games\nVersion: 0\n", "utf-8")
    (listing / "entry_points.txt").write_text("".join([f"[{GROUP}]\n", *lines]), "utf-8")
    return left_out


def _add_package(name: str, folder: Path, at_hand: Collection[str]) -> str | None:
    spec = find_spec(name)
    if not (spec and spec.origin and spec.origin.endswith(".py")):
        return f"{name} is not a plain Python package"
    source = Path(spec.origin).parent if spec.submodule_search_locations else Path(spec.origin)
    for file in sorted(source.rglob("*")) if source.is_dir() else [source]:
        if file.suffix in (".so", ".pyd"):
            return f"{file.name} is compiled for this computer"
        if file.suffix == ".py" and not re.match(r"test_|conftest", file.name):
            for _, module in missing_imports(file, {name, *at_hand}):
                return f"{file.name} imports {module}, which a site does not have"
    if source.is_dir():
        shutil.copytree(
            source, folder / name, ignore=NEVER, copy_function=shutil.copyfile, dirs_exist_ok=True
        )
    else:
        shutil.copyfile(source, folder / source.name)
    return None


def modules_in(*folders: Path) -> set[str]:
    return {path.stem for folder in folders for path in folder.iterdir()}


def missing_imports(file: Path, at_hand: Collection[str]) -> Iterator[tuple[int, str]]:
    """The line and name of each. What is tried, or is only for a type checker, may be missing."""
    try:
        nodes: list[ast.AST] = [ast.parse(file.read_bytes())]
    except (SyntaxError, ValueError):
        return
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom) and not getattr(node, "level", 0):
            modules = (
                [a.name for a in node.names] if isinstance(node, ast.Import) else [node.module]
            )
            for package in (str(module).partition(".")[0] for module in modules):
                if package not in at_hand and package not in sys.stdlib_module_names:
                    yield node.lineno, package
        is_for_types = isinstance(node, ast.If) and "TYPE_CHECKING" in ast.unparse(node.test)
        if not (is_for_types or isinstance(node, ast.Try)):
            nodes += ast.iter_child_nodes(node)
