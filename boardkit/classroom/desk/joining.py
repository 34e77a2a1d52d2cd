"""The QR code, who has joined, and what the teacher can do about each of them."""

from functools import lru_cache

import segno

from boardkit.draw.markup import Html, button, hint, join, row, select, tag
from boardkit.table.messages import Action, Actions

from ..roster import LONGEST_NAME, Student
from .tab import DeskTab


@lru_cache(maxsize=8)
def _qr_code(address: str) -> str:
    return segno.make_qr(address).svg_data_uri(light="#fff", border=3, omitsize=True)


class JoiningTab(DeskTab):
    _chosen: Student | None = None
    _warned: Student | None = None

    def draw(self) -> Html:
        return tag("div", self._way_in(), self._students(), class_="bk-joining")

    def _way_in(self) -> Html:
        say, server, address = self.say, self.server, self.desk.address
        is_open = bool(server.lan or self.desk.proxy)
        opening = tag(
            "div",
            tag("p", say("students.only_here")),
            button(say("students.open"), "students.network", "open", class_="bk-main"),
            hidden=is_open,
        )
        others = len(server.addresses) > 1 and select(
            {each: each for each in server.addresses}, address, data_change="students.address"
        )
        picture = tag("img", src=_qr_code(address), alt=say("students.qr"))
        return tag(
            "div",
            tag("div", picture, opening, class_="bk-qr"),
            tag("p", tag("a", address.removeprefix("http://"), href=address, target="_blank")),
            server.lan and "//localhost" in address and hint(say("students.no_network")),
            others and row(tag("label", say("students.networks"), others)),
            server.lan and row(button(say("students.close"), "students.network", "close")),
        )

    def _students(self) -> Html:
        say, room = self.say, self.room
        names = [
            button(
                [tag("bdi", each.name), not each.is_here and [" ", tag("i", say("away"))]],
                "students.choose",
                each.id,
                aria_pressed=str(each is self._chosen).lower(),
            )
            for each in room.roster
        ]
        lock = button(
            say("students.unlock" if room.row.locked else "students.lock"),
            "students.lock",
            aria_pressed=str(room.row.locked).lower(),
        )
        play = button(say("students.next"), "desk.tab", "play", class_="bk-main", hidden=not names)
        return tag(
            "div",
            row(tag("h2", say("students.count", count=len(names))), lock, play),
            hint(say("students.choose" if names else "students.how")),
            tag("div", self._chosen and self._tools(self._chosen)),
            tag("div", names, class_="bk-names"),
        )

    def _tools(self, student: Student) -> Html:
        say, round = self.say, self.room.round
        place = round and round.place_of(student.id)
        name = tag("input", name="name", value=student.name, maxlength=LONGEST_NAME, size=14)
        is_replaced = bool(place and place[1] in place[0].row.stand_ins)
        stand_in = button(
            say("students.take_back" if is_replaced else "students.stand_in"),
            "students.stand_in",
            student.id,
            hidden=not place or place[0].is_over,
        )
        return tag(
            "form",
            row(
                tag("label", say("students.name"), name),
                button(say("students.rename"), "students.rename"),
            ),
            row(
                button(say("students.new_device"), "students.new_device"),
                stand_in,
                button(say("students.remove"), "students.remove"),
            ),
            not student.row.token and join(hint(say("students.reclaim", name=student.name))),
            class_="bk-card",
            data_name=student.id,
        )

    def actions(self) -> Actions:
        return {
            "network": self.on_network,
            "address": self.on_address,
            "lock": self.on_lock,
            "choose": self.on_choose,
            "rename": self.on_rename,
            "new_device": self.on_new_device,
            "stand_in": self.on_stand_in,
            "remove": self.on_remove,
        }

    def _student(self, action: Action) -> Student | None:
        return next((each for each in self.room.roster if str(each.id) == str(action.arg)), None)

    def on_network(self, action: Action) -> None:
        self.server.open_to_network(lan=action.arg == "open")

    def on_address(self, action: Action) -> None:
        self.desk.chosen_address = action.arg

    def on_lock(self, action: Action) -> None:
        self.room.set(locked=not self.room.row.locked)

    def on_choose(self, action: Action) -> None:
        self._chosen = None if self._chosen is self._student(action) else self._student(action)

    def on_rename(self, action: Action) -> None:
        if self._chosen:
            self.room.roster.rename(self._chosen, action.form.get("name"), self.desk.lang)
            self.room.changed()

    def on_new_device(self, action: Action) -> None:
        if self._chosen:
            self.room.roster.change(self._chosen, token="")
            self.room.changed()

    def on_stand_in(self, action: Action) -> None:
        student, round = self._student(action), self.room.round
        if student and round and (place := round.place_of(student.id)):
            self.room.stand_in(student, wanted=place[1] not in place[0].row.stand_ins)

    def on_remove(self, action: Action) -> None:
        """It takes a second press, since it cannot be undone."""
        if self._chosen and self._warned is self._chosen:
            self.room.remove(self._chosen)
            self._chosen = None
        elif self._chosen:
            self._warned = self._chosen
            said = self.say("students.removing", name=self._chosen.name)
            self.desk.message = f"{said} {self.say('tables.sure')}"
