"""Do a game's tests catch faults in its rules? Draws 40 at random with cosmic-ray's operators.

python -m tests.benchmarks.mutation results.jsonl garden --seed 1 [--commit HEAD]

Each fault is made in a scratch copy of the commit. That game's tests under tests/games/, and those
of its clauses, run on it until one fails or they run out of CPU time. No other test counts.

One is passed over if it is not valid Python, or if equivalents.toml says that it changes nothing.
Verdicts are kept in the file, so a second run on one commit tries only new faults.
It exits with 1 if fewer than 38 are caught.
"""

import argparse
import ast
import io
import json
import multiprocessing
import os
import resource
import signal
import subprocess
import sys
import tomllib
from importlib import import_module
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest
from cosmic_ray import plugins
from cosmic_ray.ast import ast_nodes, get_ast
from cosmic_ray.mutating import mutate_code

DRAWN, TARGET = 40, 38
RULES = ["chapters/*", "state", "moves", "offers", "explaining", "geometry", "puzzles", "sheet"]
SLOW = ("odds", "bot", "bots", "stories", "story_from_docs", "board")
"""Test files that run after the others."""
LIBRARIES = ("babel.messages.pofile", "hypothesis", "numpy", "pydantic.main", "scipy.optimize")
CPU_SECONDS = 90
MEMORY = 4 << 30
EQUIVALENTS = tomllib.loads(Path(__file__).with_name("equivalents.toml").read_text("utf-8"))


def is_annotation(node):
    while parent := node.parent:
        if parent.type in ("tfpdef", "annassign", "funcdef") and node.type != "suite":
            before = node.get_previous_sibling()
            if getattr(before, "value", None) in (":", "->"):
                return True
        node = parent
    return False


def every_fault(folder):
    """(file, operator, occurrence) for all that cosmic-ray would try, but in annotations."""
    kinds = {name: plugins.get_operator(name) for name in sorted(plugins.operator_names())}
    operators = {name: kind() for name, kind in kinds.items() if not kind.arguments()}
    for file in sorted(file for pattern in RULES for file in folder.glob(f"{pattern}.py")):
        nodes = list(ast_nodes(get_ast(file.read_text("utf-8"))))
        for name, operator in operators.items():
            places = (node for node in nodes for _ in operator.mutation_positions(node))
            for occurrence, node in enumerate(places):
                if not is_annotation(node):
                    yield file.relative_to(folder).as_posix(), name, occurrence


def is_python(source):
    """An operator also replaces the | of a pattern and the ** of a table. That proves nothing."""
    try:
        ast.parse(source)
    except SyntaxError:
        return False
    return True


def difference(sound, faulty):
    """The first line that differs: its number, and what it was and is."""
    pairs = enumerate(zip(sound.splitlines(), faulty.splitlines(), strict=False), start=1)
    return next((line, old.strip(), new.strip()) for line, (old, new) in pairs if old != new)


def stages(tree, game, file):
    """The tests named after the faulty file, then the quick ones, then the rest."""
    own = {test.stem[5:]: str(test) for test in (tree / "tests/games" / game).glob("test_*.py")}
    named = [own.pop(topic) for topic in [Path(file).stem] if topic in own]
    slow = [[own.pop(topic)] for topic in SLOW if topic in own]
    for_all = [*map(str, sorted(tree.glob("tests/games/test_*.py"))), "-k", game]
    clauses = [str(tree / "tests/shared/test_clauses.py"), "-k", game]
    return filter(None, [named, sorted(own.values()), for_all, clauses, *slow])


def run_tests(tree, game, file, failures):
    """In a forked process, which has the libraries loaded already but nothing of the project."""
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS + 5))
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    os.chdir(tree)
    os.environ.update(PYTHONPATH=str(tree), PYTEST_DISABLE_PLUGIN_AUTOLOAD="1")
    sys.path[:] = [str(tree), *(path for path in sys.path if not Path(path, "boardkit").is_dir())]
    for name in [name for name in sys.modules if name.split(".")[0] in ("tests", "boardkit")]:
        del sys.modules[name]
    sys.stdout = sys.stderr = io.StringIO()

    class Reporter:
        def pytest_exception_interact(self, node):
            failures.put(node.nodeid[:200])

    options = ["-x", "--tb=no", "-pno:cacheprovider", "-oaddopts=--import-mode=importlib"]
    for stage in stages(tree, game, file):
        if code := pytest.main([*options, *stage], [Reporter()]):
            sys.exit(code)


def catcher(tree, game, file):
    """The first test to fail, or None."""
    forking = multiprocessing.get_context("fork")
    failures = forking.SimpleQueue()
    process = forking.Process(target=run_tests, args=(tree, game, file, failures))
    process.start()
    process.join()
    if process.exitcode == -signal.SIGXCPU:
        return "the CPU limit"
    if not failures.empty():
        return failures.get()
    if process.exitcode:
        sys.exit(f"pytest ended with {process.exitcode}, though no test failed.")
    return None


def verdict(tree, game, file, faulty):
    path = tree / "boardkit/games" / game / file
    sound = path.read_text("utf-8")

    def put(source):
        path.write_text(source, "utf-8")
        for stale in path.parent.glob(f"__pycache__/{path.stem}.*"):
            stale.unlink()

    put(faulty)
    try:
        return catcher(tree, game, file)
    finally:
        put(sound)


def remembered(results, key, find):
    lines = results.read_text("utf-8").splitlines() if results.exists() else []
    for known, found in map(json.loads, lines):
        if known == key:
            return found
    found = find()
    with results.open("a", encoding="utf-8") as file:
        print(json.dumps([key, found]), file=file)
    return found


def sample(results, tree, commit, game, seed):
    """Prints each fault with its verdict, and returns how many were caught."""
    if failed := remembered(results, [commit, game], lambda: catcher(tree, game, "")):
        sys.exit(f"Without any fault, this fails already: {failed}")
    folder, rng, verdicts = tree / "boardkit/games" / game, Random(seed), []
    faults = sorted(every_fault(folder), key=lambda _: rng.random())
    for file, operator, occurrence in faults:
        sound = (folder / file).read_text("utf-8")
        faulty = mutate_code(sound, plugins.get_operator(operator)(), occurrence)
        if not is_python(faulty):
            continue
        line, old, new = difference(sound, faulty)
        if reason := EQUIVALENTS.get(game, {}).get(file, {}).get(new):
            print(f"equivalent  {file}:{line}  {new}\n            {reason}", flush=True)
            continue
        key = [commit, game, file, operator, occurrence]
        test = remembered(results, key, lambda: verdict(tree, game, file, faulty))  # noqa: B023
        print(f"{'caught' if test else 'MISSED':12}{file}:{line}  {new}")
        print(f"            {f'by {test}' if test else f'was: {old}'}", flush=True)
        verdicts.append(bool(test))
        if len(verdicts) == DRAWN:
            break
    print(f"{game} at {commit}, seed {seed}: {sum(verdicts)} of {DRAWN}, from {len(faults):,}")
    return sum(verdicts)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path)
    parser.add_argument("game")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--commit", default="HEAD")
    given = parser.parse_args()
    for library in LIBRARIES:
        import_module(library)
    commit = subprocess.check_output(["git", "rev-parse", "--short", given.commit], text=True)
    with TemporaryDirectory() as scratch:
        archive = subprocess.check_output(["git", "archive", commit.strip()])
        subprocess.run(["tar", "-xC", scratch], input=archive, check=True)
        return sample(given.results, Path(scratch), commit.strip(), given.game, given.seed) < TARGET


if __name__ == "__main__":
    sys.exit(main())
