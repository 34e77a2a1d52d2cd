"""A Screen: one pair of eyes on a LiveMatch. It gives frames and takes messages."""

import traceback
import uuid
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import Any, Protocol

from boardkit.draw.markup import Html, button
from boardkit.engine import BoardkitError, Match, Move, Refusal, Scene
from boardkit.engine.core.secrets import EVERYONE, Viewer, has_secrets
from boardkit.engine.history.tree import Moment
from boardkit.engine.inputs.values import brief
from boardkit.engine.internal import checked_viewer, history_of, in_force, seen_at
from boardkit.engine.play.clicking import refusal_for_player
from boardkit.engine.play.whatif import WhatIf
from boardkit.engine.rules.declaration import Window
from boardkit.engine.text.texts import check_language, say
from boardkit.links.course import NO_COURSE

from .live_match import LiveMatch
from .messages import Action, Actions, Download
from .players import Player
from .roles import OWNER, Role


class Framed(Protocol):
    """What a Screen asks of each `Part` on it."""

    def frame(self) -> dict[str, Any]: ...
    def actions(self) -> Actions: ...
    def leave(self) -> None: ...


@dataclass(eq=False)
class OpenMatch:
    """A match as one Screen has it open. With a `what_if`, it is shown beside its replay."""

    live: LiveMatch
    viewer: Viewer
    what_if: WhatIf | None = None
    visiting: bool = False
    """An example or a comparison: it is not kept on leaving."""
    typed_knobs: dict[str, Any] = field(default_factory=dict)
    """What the fields of the Knobs form hold."""
    asks_who: bool = False
    """It comes from a file that does not say who played."""
    tour_step: int | None = None
    """In the tour, the place of this step. Its LiveMatch is frozen once the move is made."""
    better: tuple[Moment, Move] | None = None
    """A move that the review would have made at this moment, to be marked on the board."""

    @property
    def match(self) -> Match:
        return self.live.match


class Screen:
    """It has its own viewer, language, place in the timeline, open panel and `role`."""

    def __init__(
        self,
        live: LiveMatch,
        viewer: Viewer,
        lang: str = "en",
        role: Role = OWNER,
        what_if: WhatIf | None = None,
    ) -> None:
        viewer = checked_viewer(live.match.state, viewer)
        self.shown = OpenMatch(live, viewer, what_if, visiting=bool(what_if))
        self.lang, self.role = check_language(lang), role
        self.earlier: list[OpenMatch] = []
        self.parts: dict[str, Framed] = {}
        self.on_redraw: list[Callable[[], None]] = []
        """How carriers hear that there is a new frame."""
        self.message: str | Refusal | None = " ".join(live.match.notices) or None
        self.details = self.remark = ""
        self.stamp = 0
        """Counts changes. A click carries it, so that one made on an old picture is dropped."""
        self.matches_shown = 0
        self.panel: str | None = None
        self.clause: str | None = None
        self.knob: str | None = None
        """The clause and the knob that a link has asked to see."""
        self.projector: str | None = None
        """While the Table is on the projector, an id for that showing."""
        self.stops: set[str] | None = None
        """The moments at which a human wants to be asked, once they have chosen."""
        self.interrupting = self.by_turn = False
        self.layout = "wide"
        self.course, self.address = NO_COURSE, ""
        """On a page: what its links can name, and where it is."""
        self.if_gone = "gone.notebook"
        """The text that says what to do when Python has stopped."""
        self._scene: tuple[object, Scene] | None = None
        self._viewer_chosen_at: Moment | None = None
        self._looking_back_at: int | None = None
        live.attach(self)

    # What a carrier calls.

    def frame(self, parts: Iterable[str] | None = None) -> dict[str, dict[str, Any]]:
        """What each of these parts shows now, as JSON-able data. Left out, every part."""
        shared = {"lang": self.lang, "layout": self.layout, "gone": self.say(self.if_gone)}
        return {name: self.parts[name].frame() | shared for name in parts or self.parts}

    def act(self, message: Mapping[str, Any], file: bytes = b"") -> Download | None:
        """Do what a message from the browser asks, if this Screen may."""
        with self.acting():
            act, actions = message.get("act"), self.actions()
            if not isinstance(act, str) or act not in actions:
                raise BoardkitError(self.say("caption.not_allowed", act=brief(act)))
            self.live.take_over()
            fresh = message.get("stamp") == self.stamp
            if (fresh or "stamp" not in message) and act != "layout":
                self.message, self.details, self.remark = None, "", ""
            return actions[act](Action(message.get("arg"), message.get("form") or {}, file, fresh))
        return None

    def actions(self) -> Actions:
        """Those of its parts' actions that its role allows."""
        offered = (pair for part in self.parts.values() for pair in part.actions().items())
        return {act: handler for act, handler in offered if self.may(act)}

    def close(self) -> None:
        for part in self.parts.values():
            part.leave()
        self.live.detach(self)
        self.on_redraw.clear()

    # For its parts.

    def may(self, act: str) -> bool:
        return self.role.actions is None or act in self.role.actions

    def button(self, label: Any, act: str, arg: object = None, **attributes: object) -> Html | None:
        """A button, unless this Screen may not press it."""
        return button(label, act, arg, **attributes) if self.may(act) else None

    def acting(self) -> AbstractContextManager[None]:
        return self.live.acting(self)

    def say(self, key: str, /, **values: Any) -> str:
        return say(key, self.lang, **values)

    def seat_name(self, seat: Viewer) -> str:
        if seat is None or seat == EVERYONE:
            return self.say("viewer.all" if seat else "viewer.public")
        return self.scene().name(seat, "seat")

    def project(self) -> None:
        self.projector = f"bk-{uuid.uuid4().hex}"

    def projection(self, slot: str) -> dict[str, str] | None:
        """What tells a part's script to show the part on the projector too."""
        if not self.projector:
            return None
        return {"id": self.projector, "slot": slot, "title": self.say("projector.open")}

    # The place in the timeline.

    @property
    def live(self) -> LiveMatch:
        return self.shown.live

    @property
    def match(self) -> Match:
        """The match, standing at this Screen's place."""
        match, step = self.live.match, self._looking_back_at
        return match if step is None else seen_at(match, min(step, match.last_step))

    def goto(self, step: int | str) -> None:
        if self.role.leads:
            self.match.goto(step)
            self.live.moved()
        else:
            self._looking_back_at = int(step) if int(step) < self.live.match.step else None
            self.stamp += 1

    # Who is looking, and who may move.

    @property
    def viewer(self) -> Viewer:
        return self.shown.viewer

    def look_as(self, viewer: Viewer) -> None:
        self.shown.viewer = checked_viewer(history_of(self.match).now.state, viewer)
        self.stamp, self.message, self.remark = self.stamp + 1, None, ""

    def choose_viewer(self, viewer: Viewer) -> None:
        """The reader asks for this view, so the curtain stays up until the match moves."""
        self.look_as(viewer)
        self._viewer_chosen_at = history_of(self.match).now

    def side(self, seat: int) -> Sequence[int]:
        return history_of(self.live.match).now.state.side(seat)

    @property
    def humans(self) -> list[int]:
        """The seats that are played at this Screen."""
        own = self.role.seats
        return [seat for seat in self.live.humans if own is None or seat in own]

    @property
    def is_shared(self) -> bool:
        """Do humans of several sides take turns at this Screen?"""
        sides = {tuple(self.side(seat)) for seat in self.humans}
        return len(sides) > 1 and self.viewer != EVERYONE

    @property
    def can_interrupt(self) -> bool:
        """Do windows go by here unless Interrupt has been pressed?"""
        return bool(self.live.windows) and self.is_shared

    @property
    def _mover(self) -> int | None:
        """The seat that is to move, if it is played here and now."""
        mover, is_now = self.live.match.to_move, self._looking_back_at is None
        is_now = is_now and not self.shown.asks_who
        return mover if is_now and mover in self.humans and self.live.may_play else None

    @property
    def awaited(self) -> int | None:
        """The human here who is to move but is not the one looking, if there is one."""
        mover = self._mover
        is_looking = mover is None or self.viewer in (EVERYONE, *self.side(mover))
        return None if is_looking else mover

    def scene(self) -> Scene:
        live = self._mover is not None and self.awaited is None
        seat = self._mover if live and self.viewer != EVERYONE else self.viewer
        key = self.stamp, seat, self.lang, self.layout, live
        if not self._scene or self._scene[0] != key:
            self._scene = key, Scene(self.match, seat, self.lang, live=live, layout=self.layout)
        return self._scene[1]

    def play(self, moves: Sequence[Move | str]) -> None:
        """A move for the seat that is played here. For any other seat, nothing happens."""
        mover = self.live.match.to_move
        is_ours = self._looking_back_at is None and (mover is None or mover in self.humans)
        if is_ours and self.live.match.why_not(moves[0]):
            self.message = refusal_for_player(self.scene(), str(moves[0]))
        elif is_ours:
            self.live.play(moves)

    # What its LiveMatch calls.

    @property
    def stopping_at(self) -> set[str]:
        """The moments of the windows at which this Screen's humans are asked."""
        if self.stops is not None:
            return self.stops
        windows, every = self.live.windows.values(), self.viewer == EVERYONE
        return {moment for w in windows for moment in (w.moments if every else w.stops)}

    def declines(self, window: Window, moment: str) -> bool:
        """On a shared screen, a pause that depended on the cards would give a hand away."""
        if self.is_shared:
            if self.awaited is None:  # They hold the screen, and are always asked.
                return False
            wanted, self.interrupting = self.interrupting, False
            return not wanted
        return moment not in self.stopping_at or self.live.match.moves() == [window.passing]

    def match_changed(self, *, elsewhere: bool) -> None:
        self.stamp, self.remark, self._viewer_chosen_at = self.stamp + 1, "", None
        if elsewhere or not self.role.leads:
            self.message = None

    @property
    def _needs_a_curtain(self) -> bool:
        return has_secrets(in_force(self.live.match.game).rules.state)

    @property
    def _must_change_hands(self) -> bool:
        """Is it another human's turn, while the last one's secrets still show? Not in the past,
        where whoever holds the screen is looking back."""
        match = self.live.match
        is_hidden = self.viewer is None and self._needs_a_curtain
        if is_hidden or not (self.live.serves and self.is_shared):
            return False
        is_chosen = history_of(match).now is self._viewer_chosen_at
        return self.awaited is not None and match.step == match.last_step and not is_chosen

    def report(self, fault: Exception) -> None:
        ours = isinstance(fault, BoardkitError)
        self.message = str(fault) if ours else f"{type(fault).__name__}: {fault}"
        self.details = "" if ours else "".join(traceback.format_exception(fault))

    def redraw(self) -> None:
        if self._must_change_hands:
            self.shown.viewer = None if self._needs_a_curtain else self.awaited
            self.stamp += 1
        for tell in self.on_redraw:
            tell()

    # Other matches.

    @property
    def home(self) -> OpenMatch:
        """The reader's own match, also while an example or a comparison is showing."""
        return self.earlier[-1] if self.shown.visiting and self.earlier else self.shown

    def live_for(
        self, match: Match, players: Player | Sequence[Player], *, frozen: bool = False
    ) -> LiveMatch:
        """Another match, kept moving in the same way as this one."""
        return LiveMatch(match, players, self.live.scheduler, self.home.live.pace, frozen=frozen)

    def show(self, opened: OpenMatch, *, waiting: bool = False) -> None:
        """Show another match. One that has been played stays in `earlier`."""
        left, match = self.shown, self.shown.match
        if not opened.visiting and opened is not self.home:
            opened.typed_knobs.clear()
        self.earlier = [other for other in self.earlier if other is not opened]
        touched = match.last_step or match.notes or match.bookmarks or not history_of(match).dealt
        if not left.visiting and (opened.visiting or touched):
            self.earlier.append(left)
        if opened.what_if:
            self.clause = None
        self._looking_back_at = None
        left.live.detach(self)
        opened.live.attach(self)
        self.shown, self.stamp, self.matches_shown = opened, self.stamp + 1, self.matches_shown + 1
        self.message, self.interrupting = " ".join(opened.match.notices) or None, False
        if self.is_shared and not opened.visiting:
            # Everyone may have been looking, as at the end of a match.
            opened.viewer = None
        with self.acting():
            opened.live.begin(waiting=waiting)
