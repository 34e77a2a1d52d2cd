"""Properties of a match's past: positions, undo, records and what-if."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

from boardkit.engine import Match, RecordError
from boardkit.engine.history.position import to_position
from boardkit.engine.inputs.files import read_text
from boardkit.engine.internal import in_force
from boardkit.engine.play.opening import parse_record
from boardkit.engine.rules.registry import is_loadable

from .trials import Fault, Trial, difference


def restarts(trial: Trial) -> None:
    position = json.loads(json.dumps(to_position(trial.state)))
    again = trial.game.start(position=position)
    if again.state != trial.state or again.moves() != trial.legal:
        raise Fault(
            "game.start(position=match.position()) gives another position: "
            f"{difference(position, again.position())}. "
            "@rules.completes and watching effects must leave a whole position as it is."
        )


def undoes(trial: Trial) -> None:
    match = trial.game.start(trial.seed)
    positions = [match.position()]
    for move in trial.moves:
        match.play(move)
        positions.append(match.position())
    for position in reversed(positions[:-1]):
        match.undo()
        _same(position, match, f"Undoing to step {match.step}")
    match.goto(match.last_step)
    _same(positions[-1], match, "Undoing and redoing")


def _same(position: object, match: Match, cause: str) -> None:
    if position != match.position():
        raise Fault(f"{cause} gives another position: {difference(position, match.position())}.")


def reopens(trial: Trial) -> None:
    game, match = trial.game, trial.match()
    match.goto(match.step // 2)
    if moves := match.moves():
        match.play(moves[-1])
    by_name = not in_force(game).overrides and is_loadable(in_force(game).declared)
    with TemporaryDirectory() as folder:
        match.save(path := Path(folder, "match.json"))
        opened = parse_record(read_text(path, RecordError), "Saved", None if by_name else game)
    if opened != match or opened.notices:
        raise Fault(" ".join(["The saved match opens as another one.", *opened.notices]))
    for one in (match, opened):
        one.switch(0)
    _same(match.position(), opened, "Saving and opening")
    shown = [
        (one.state, one.svg(0), [str(event) for event in one.log_for(game.seats - 1)])
        for one in (match, opened)
    ]
    if shown[0] != shown[1]:
        raise Fault("The saved match opens with another state, board or log.")


def replays(trial: Trial) -> None:
    match = trial.match()
    for start in (0, match.step // 2):
        same = match.what_if(trial.game.tweak(), start)
        if (same.step, same.clause, same.choice) != (None, None, None):
            raise Fault(f"Under the same rules, what_if finds a difference: {same!r}")
        _same(match.position(), same.match, "what_if under the same rules")
