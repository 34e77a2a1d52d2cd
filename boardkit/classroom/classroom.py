"""`bk.Classroom`: the teacher's handle on a room."""

import os
import sys
import warnings
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from boardkit.engine import BoardkitError, Game, Match
from boardkit.engine.inputs.files import FilePath, as_path
from boardkit.engine.inputs.values import brief, whole
from boardkit.exercises.polls import Poll
from boardkit.lab.bots import Bot, bot

from .rule_sets import rule_sets_of

if TYPE_CHECKING:
    from pandas import DataFrame

    from boardkit.lab.summaries import Summary

ELSEWHERE = {
    "BINDER_SERVICE_HOST": "on Binder",
    "BINDER_LAUNCH_HOST": "on Binder",
    "JUPYTERHUB_SERVICE_PREFIX": "on a JupyterHub",
    "JUPYTERHUB_USER": "on a JupyterHub",
    "COLAB_RELEASE_TAG": "on Colab",
}
"""By the variable that such a host sets."""


def check_reachable() -> None:
    places = [place for name, place in ELSEWHERE.items() if os.environ.get(name)]
    places += ["inside a browser"] * (sys.platform == "emscripten")
    if places:
        raise BoardkitError(
            f"Python is running {places[0]}, where students' devices cannot reach a room. Install "
            "boardkit on a computer in the classroom, and open the room there with Jupyter or "
            "with boardkit class. Never give students this notebook's own address."
        )


class Classroom:
    """A room that students join from their own devices. In a notebook it shows the teacher's desk.

    file: where the class is kept. Opening it again brings everything back.
    lan: let in other devices on this network. Otherwise only this computer can join.
    port: left out, the one that this file had before, or a free one.
    """

    def __init__(
        self, file: FilePath = "class.sqlite", lan: bool = False, port: int | None = None
    ) -> None:
        check_reachable()
        from .hosting import RoomThread  # Tornado, which Python in a browser lacks.

        if lan not in (True, False):
            raise BoardkitError(f"lan is True or False, not {brief(lan)}.")
        if port is not None and not 1 <= (port := whole(port, "port")) <= 65535:
            raise BoardkitError(f"A port is a number from 1 to 65535, not {port}.")
        path = as_path(file, BoardkitError).resolve()
        self._host = RoomThread.on(path, port, lan=bool(lan), option="port=")
        self._room = self._host.server.room

    @property
    def url(self) -> str:
        """The address at which students join."""
        return self._host.server.addresses[0]

    @property
    def desk_url(self) -> str:
        """The desk as a page of its own. It holds the desk's secret, so keep it off the screen."""
        return self._host.server.desk_address

    @property
    def students(self) -> list[str]:
        """Their names, in order of arrival."""
        return self._host.call(lambda: [student.name for student in self._room.roster])

    def play(
        self,
        game: Game | Match | Mapping[str, Game | Match],
        bots: str | Bot = "greedy",
        tables: Sequence[Sequence[str]] | None = None,
    ) -> None:
        """Seat everyone for a new round, with `bots` in the spare seats.

        game: a game, a match for its position, or {"name": game, ...} to split the class. Given
            the same names again, the tables swap games.
        tables: lists of names, each in the order of its seats. The others are seated at random.
        """
        rule_sets, player = rule_sets_of(game), bot(bots)
        if self._host.change(lambda: self._room.resumes(rule_sets, player)):
            print("The unfinished round goes on. Run this again to start a new one.")
            return
        stopped = self._host.call(lambda: self._room.round and self._room.round.unfinished)
        self._host.change(lambda: self._room.play(rule_sets, player, tables))
        if stopped:
            print(f"A new round has begun. Unfinished matches that it has stopped: {stopped}.")

    def ask(self, exercise: Any) -> None:
        """Put a `Ruling` or a `Puzzle` on every device. The desk shows the answers."""
        poll = Poll(exercise)
        self._host.change(lambda: self._room.ask(poll))

    @property
    def matches(self) -> list[Match]:
        """A copy of each table's match as it now stands, round by round, with every secret."""
        rounds = self._room.rounds
        copies = self._host.call(lambda: [t.copy() for round in rounds for t in round.tables])
        if missing := sum(match is None for match in copies):
            warnings.warn(
                f"{missing} of the matches are left out, since their game is not at hand. "
                "Run the cell that defines it, and give it to room.play.",
                stacklevel=2,
            )
        return [match for match in copies if match is not None]

    @property
    def answers(self) -> "DataFrame":
        """A row for each answer: `question`, `task`, `name`, `answer`, `correct` and `choice`."""
        from .findings import answers_of

        return self._host.call(lambda: answers_of(self._room))

    def report(self, *, pooled: bool = False) -> "Summary":
        """The lab's report on the latest round, beside bots under the same rules.

        pooled: also count the earlier rounds that had the same games, as the desk does.
        """
        from .findings import report_on

        return self._host.call(lambda: report_on(self._room, pooled=pooled))()

    def close(self) -> None:
        """Stop listening, and let go of the file."""
        try:
            if self._host.is_open and self._room.row.lan_until:
                self._host.call(lambda: self._room.set(lan_until=0))
        finally:
            self._host.close()

    def __repr__(self) -> str:
        closed = "" if self._host.is_open else ", closed"
        return f'<Classroom in "{self._room.file.path.name}"{closed}>'

    def _repr_mimebundle_(self, **options: Any) -> Any:
        from boardkit.widgets.framed import FramedPage

        if not self._host.is_open:
            return {"text/plain": repr(self)}
        shown = FramedPage(self.desk_url, "The teacher's desk")._repr_mimebundle_(**options)
        return (shown[0] if isinstance(shown, tuple) else shown) | {"text/plain": repr(self)}
