"""Putting a question to the class, counting its answers, and showing the bars."""

from urllib.parse import quote

from boardkit.draw.markup import Html, button, hint, join, row, tag
from boardkit.engine import games, load
from boardkit.exercises import HouseRule, stock
from boardkit.exercises.polls import Poll, stock_polls
from boardkit.links.course import NO_COURSE, exercise_titles, title_from
from boardkit.table.messages import Action, Actions
from boardkit.web.picker import game_title

from ..questions import Question
from .tab import DeskTab


class AskingTab(DeskTab):
    _drawn: tuple[object, Html] | None = None
    """What is slow to draw, with what it was drawn for."""

    def draw(self) -> Html:
        question = self.room.question
        key = question, question and question.row.revealed, self.desk.lang
        if not self._drawn or self._drawn[0] != key:
            self._drawn = key, self._picture(question) if question else self._shelf()
        return self._asked(question, self._drawn[1]) if question else self._drawn[1]

    def _shelf(self) -> Html:
        lang, own = self.desk.lang, self.server.course.exercises
        shelves = {
            self.say("ask.own"): {
                name: title_from(name) for name in own if not isinstance(own[name], HouseRule)
            }
        }
        for name in games():
            titles = exercise_titles(game := load(name), NO_COURSE, lang)
            names = [f"{name}.{each}" for each in stock_polls(name)]
            shelves[game_title(game, NO_COURSE, lang)] = {each: titles[each] for each in names}
        return join(
            hint(self.say("ask.how")),
            [
                [tag("h3", title), row(button(words, "ask.ask", n) for n, words in shelf.items())]
                for title, shelf in shelves.items()
                if shelf
            ],
        )

    def _picture(self, question: Question) -> Html:
        poll, lang = question.poll, self.desk.lang
        assert poll
        svg = poll.picture(lang, revealed=question.row.revealed)
        picture = tag("img", src=f"data:image/svg+xml,{quote(svg)}", alt="")
        return tag("div", picture, question.row.revealed and poll.explanation(lang))

    def _asked(self, question: Question, picture: Html) -> Html:
        poll, say, is_revealed = question.poll, self.say, question.row.revealed
        assert poll
        counts, answered = question.counts(), len(question.answers)
        asked = {s.id for s in self.room.roster if s.is_here} | question.answers.keys()
        bars = [
            tag(
                "li",
                tag("span", is_revealed and option == poll.true_option and "✓ ", label),
                is_revealed and tag("i", style=f"width:{counts[option] / max(answered, 1):.0%}"),
                is_revealed and tag("b", counts[option]),
                class_=is_revealed and option == poll.true_option and "bk-true",
            )
            for option, label in poll.options(self.desk.lang).items()
        ]
        return join(
            row(
                tag("h2", say("ask.count", answered=answered, count=len(asked))),
                button(say("ask.reveal"), "ask.reveal", class_="bk-main", hidden=is_revealed),
                button(say("ask.close"), "ask.close", class_=is_revealed and "bk-main"),
            ),
            tag("p", poll.task(self.desk.lang), class_="bk-task"),
            tag("div", picture, tag("ul", bars, class_="bk-bars"), class_="bk-asked"),
        )

    def actions(self) -> Actions:
        return {"ask": self.on_ask, "reveal": self.on_reveal, "close": self.on_close}

    def on_ask(self, action: Action) -> None:
        own, (game, _, name) = self.server.course.exercises, str(action.arg).partition(".")
        self.room.ask(Poll(own[game] if game in own and not name else stock(game)[name]))

    def on_reveal(self, action: Action) -> None:
        if self.room.question:
            self.room.question.reveal()
            self.room.changed()

    def on_close(self, action: Action) -> None:
        self.room.set(question=None)
        self.room.go_on()
