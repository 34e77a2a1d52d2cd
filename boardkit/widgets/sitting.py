"""A sitting: one match at one screen. It knows who plays each seat and who is looking."""

import threading
import traceback
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from boardkit.engine import BoardkitError, Game, Match, Move, Refusal, Scene
from boardkit.engine.core.secrets import EVERYONE, Viewer
from boardkit.engine.inputs.values import brief, suggest
from boardkit.engine.internal import history_of, in_force
from boardkit.engine.play.whatif import WhatIf
from boardkit.engine.text.texts import check_language, say
from boardkit.lab.bots import BOTS, Bot, bot

from .dealer import Dealer
from .mainloop import MainLoop

HUMAN = "human"
Player = str | Bot
_ONE_AT_A_TIME = threading.RLock()
"""A reader's own thread may change a match too."""


@dataclass
class Place:
    """A match, who plays it and who watches. With a `what_if`, it is shown beside its replay."""

    match: Match
    players: list[Player]
    viewer: Viewer
    what_if: WhatIf | None = None
    visiting: bool = False
    """An example or a comparison: it is not kept on leaving."""


def seated(game: Game, seats: Player | Sequence[Player]) -> list[Player]:
    """A checked player for each seat. A single one serves for all."""
    single = isinstance(seats, str) or not isinstance(seats, Sequence)
    players: list[Any] = [seats] * game.seats if single else list(seats)  # type: ignore[arg-type]
    if len(players) != game.seats:
        raise BoardkitError(f"seats lists {len(players)}, but this game has {game.seats} seats.")
    players = [p.strip().lower() if isinstance(p, str) else p for p in players]
    for player in players:
        if not callable(player) and player not in (HUMAN, *BOTS):
            hint = suggest(player, [HUMAN, *BOTS])
            raise BoardkitError(f"A seat cannot be played by {brief(player)}.{hint}")
    return players


class Sitting:
    """What the parts of one Table share. Every change happens inside `acting`, which redraws."""

    def __init__(self, place: Place, lang: str = "en", pace: float | None = None) -> None:
        self.place, self.lang = place, check_language(lang)
        self.earlier: list[Place] = []
        self.message: str | Refusal | None = " ".join(place.match.notices) or None
        self.details = self.remark = ""
        self.stamp = 0
        """Counts changes. A click carries it, so that one made on an old picture is dropped."""
        self.places_shown = 0
        self.panel: str | None = None
        self.clause: str | None = None
        self.knob: str | None = None
        """The clause and the knob that a link has asked to see."""
        self.projector: str | None = None
        """While the Table is on the projector, an id for that showing."""
        self.main_loop = MainLoop()
        self.dealer = Dealer(self, pace)
        self.redraws: list[Callable[[], None]] = []
        self._depth = 0
        history_of(place.match).now.state._viewer(place.viewer)
        history_of(place.match).unwatch(
            self._match_changed
        )  # This also forgets views that are gone.
        history_of(place.match).watch(self._match_changed)

    @property
    def match(self) -> Match:
        return self.place.match

    @property
    def home(self) -> Place:
        """The reader's own match, also while an example or a comparison is showing."""
        return self.earlier[-1] if self.place.visiting and self.earlier else self.place

    def say(self, key: str, /, **values: Any) -> str:
        return say(key, self.lang, **values)

    def seat_name(self, seat: Viewer) -> str:
        if seat is None or seat == EVERYONE:
            return self.say("viewer.all" if seat else "viewer.public")
        return self.scene().name(seat, "seat")

    # Who is at the screen.

    def side(self, seat: int) -> Sequence[int]:
        return history_of(self.match).now.state.side(seat)

    def bot_at(self, seat: int) -> Bot | None:
        player = self.place.players[seat]
        return None if player == HUMAN else bot(player)

    @property
    def humans(self) -> list[int]:
        return [seat for seat, player in enumerate(self.place.players) if player == HUMAN]

    @property
    def awaited(self) -> int | None:
        """The human who is to move but is not the one looking, if there is one."""
        mover, viewer = self.match.to_move, self.place.viewer
        if mover not in self.humans or self.place.what_if or in_force(self.match.game).lacks_code:
            return None
        assert mover is not None
        return None if viewer == EVERYONE or viewer in self.side(mover) else mover

    def scene(self, match: Match | None = None) -> Scene:
        mover, viewer = self.match.to_move, self.place.viewer
        live = mover in self.humans and self.awaited is None and not self.place.what_if
        return Scene(
            match or self.match,
            mover if live and viewer != EVERYONE else viewer,
            self.lang,
            live=live,
        )

    def look_as(self, viewer: Viewer) -> None:
        self.place.viewer = history_of(self.match).now.state._viewer(viewer)
        self.stamp += 1

    def project(self) -> None:
        self.projector = f"bk-{uuid.uuid4().hex}"

    def projection(self, slot: str) -> dict[str, str] | None:
        """What tells a part's script to show the part on the projector too."""
        if not self.projector:
            return None
        return {"id": self.projector, "slot": slot, "title": self.say("projector.open")}

    # Changes.

    @contextmanager
    def acting(self) -> Iterator[None]:
        """Do something to the sitting, show any error in the Table, and redraw once at the end."""
        with _ONE_AT_A_TIME:
            self._depth += 1
            try:
                yield
            except Exception as fault:
                self.report(fault)
            finally:
                self._depth -= 1
            for redraw in self.redraws if not self._depth else ():
                redraw()

    def report(self, fault: Exception) -> None:
        ours = isinstance(fault, BoardkitError)
        self.message = str(fault) if ours else f"{type(fault).__name__}: {fault}"
        self.details = "" if ours else "".join(traceback.format_exception(fault))

    def _match_changed(self) -> None:
        with self.acting():
            self.stamp, self.remark = self.stamp + 1, ""
            if self._depth == 1:  # A cell, or another Table, has changed it.
                self.message = None
                self.dealer.moved_elsewhere()

    def play(self, moves: Sequence[Move | str]) -> None:
        """A human's moves. The first may be refused; the rest go on while the same choice lasts."""
        match = self.match
        if match.to_move is not None and match.to_move not in self.humans:
            return
        self.message = match.why_not(moves[0])
        if self.message:
            return

        def choice() -> object:
            state = history_of(match).now.state
            return state.asked[:2], state.turn

        first = choice()
        for move in moves:
            if choice() != first or match.why_not(move):
                break
            match.play(move)
            self.dealer.pass_windows()
        self.dealer.run()

    def goto(self, step: int | str) -> None:
        self.match.goto(step)
        self.dealer.moved()

    def move_to(self, place: Place) -> None:
        """Show another match. One that has been played stays in `earlier`."""
        left = self.place
        self.earlier = [other for other in self.earlier if other is not place]
        untouched = not (left.match.last_step or left.match.notes or left.match.bookmarks)
        if not left.visiting and (
            place.visiting or not untouched or not history_of(left.match).dealt
        ):
            self.earlier.append(left)
        history_of(left.match).unwatch(self._match_changed)
        history_of(place.match).watch(self._match_changed)
        self.place, self.stamp, self.places_shown = place, self.stamp + 1, self.places_shown + 1
        self.message = " ".join(place.match.notices) or None
        if self.dealer.shared_screen and place.viewer != left.viewer and not place.visiting:
            # Whoever held the screen there may not be the one who holds it now.
            place.viewer = None
        self.dealer.begin()

    def open(self, match: Match) -> None:
        """Show another match, with the same players as far as its seats allow."""
        home = self.home
        players, viewer = home.players, home.viewer
        if match.game.name != home.match.game.name or match.game.seats != len(players):
            spare = next((player for player in players if player != HUMAN), HUMAN)
            players = [*players, *[spare] * match.game.seats][: match.game.seats]
            viewer = (
                viewer
                if viewer == EVERYONE
                else next((seat for seat, player in enumerate(players) if player == HUMAN), None)
            )
        self.move_to(Place(match, list(players), viewer))

    def close(self) -> None:
        self.dealer.leave()
        history_of(self.match).unwatch(self._match_changed)
        self.redraws.clear()
