"""What keeps the packages apart, beside import-linter's layers."""

import ast
from collections import Counter, defaultdict
from pathlib import Path

import pytest

import boardkit as bk
from boardkit.engine.rules.registry import OURS

PACKAGE = Path(bk.__file__).parent
OTHERS_PROTOCOLS = {"_replace", "_asdict", "_repr_html_", "_repr_mimebundle_"}
"""Public in spite of the underscore: named tuples' and IPython's."""


def sources():
    return {str(f.relative_to(PACKAGE)): f.read_text("utf-8") for f in PACKAGE.rglob("*.py")}


def package_of(path):
    """Each folder under boardkit/ is a package, with all that is in it. So is each game."""
    parts = Path(path).parts[:-1]
    return parts[:2] if parts[:1] == ("games",) else parts[:1]


def is_private(name):
    return name.startswith("_") and not name.endswith("__") and name not in OTHERS_PROTOCOLS


def trespasses(files):
    """Each use of an underscore name that another package defines, and this one does not."""
    trees = {path: ast.parse(text) for path, text in files.items()}
    homes = defaultdict(set)
    for path, tree in trees.items():
        for node in ast.walk(tree):
            match node:
                case (
                    ast.FunctionDef(name=name)
                    | ast.ClassDef(name=name)
                    | ast.Name(id=name, ctx=ast.Store())
                    | ast.Attribute(attr=name, ctx=ast.Store(), value=ast.Name(id="self" | "cls"))
                ):
                    homes[name].add(package_of(path))
    for path, tree in trees.items():
        for node in ast.walk(tree):
            match node:
                case (
                    ast.Attribute(attr=name)
                    | ast.Call(
                        func=ast.Name(id="getattr"), args=[_, ast.Constant(value=str(name)), *_]
                    )
                ):
                    if is_private(name) and homes[name] and package_of(path) not in homes[name]:
                        yield f"{path}:{node.lineno}: {name}"
                case ast.ImportFrom(module=str(module), level=0) if module.startswith("boardkit"):
                    if package_of(Path(*module.split(".")[1:], "x")) != package_of(path):
                        named = [*module.split("."), *(alias.name for alias in node.names)]
                        yield from (f"{path}:{node.lineno}: {n}" for n in named if is_private(n))


def test_no_module_uses_another_packages_underscore_name():
    assert list(trespasses(sources())) == []


@pytest.mark.parametrize(
    "line",
    [
        "match._history.now",
        "state._journal = []",
        "getattr(game, '_in_force')",
        "from boardkit.engine.rules.house import _targets",
        "from boardkit.adapters._task import Task",
    ],
)
def test_such_a_use_is_found(line):
    ours = {path: text for path, text in sources().items() if path.startswith("engine")}
    [found] = trespasses(ours | {"table/new.py": line})
    assert found.startswith("table/new.py:1")


def test_no_two_classes_share_a_name_but_for_moves_which_are_named_by_their_verb():
    moves = {type(move).__name__ for name in OURS for move in bk.load(name).all_moves()}
    trees = map(ast.parse, sources().values())
    names = Counter(n.name for tree in trees for n in tree.body if isinstance(n, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1 and name not in moves] == []
