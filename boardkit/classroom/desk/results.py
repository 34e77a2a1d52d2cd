"""The lab's report on the latest round, and the answers as a file."""

from concurrent.futures import Future

from boardkit.draw.markup import Html, button, hint, join, row, tag
from boardkit.lab.playout import explain
from boardkit.table.messages import Action, Actions, Download
from boardkit.table.scheduler import ThreadScheduler

from ..findings import answers_of, report_on
from .tab import DeskTab


class ResultsTab(DeskTab):
    _html = Html()
    _is_working = False
    _made_for: object = None

    def _finished(self) -> tuple[object, int]:
        round = self.room.round
        return round, sum(table.is_over for table in round.tables) if round else 0

    def opened(self) -> None:
        if self._is_working or self._made_for == self._finished() or not self._finished()[1]:
            return
        work = report_on(self.room)
        self._is_working, self._made_for = True, self._finished()
        ThreadScheduler().slowly(lambda: Html(work()._repr_html_()), self._done)

    def _done(self, outcome: Future[Html]) -> None:
        fault, self._is_working = outcome.exception(), False
        is_fault = isinstance(fault, Exception) and explain(fault)
        self._html = tag("p", is_fault, class_="bk-alert") if is_fault else outcome.result()

    def draw(self) -> Html:
        say, has_any = self.say, bool(self._finished()[1])
        is_stale = has_any and not self._is_working and self._made_for != self._finished()
        answers = any(question.answers for question in self.room.questions.values())
        if self._is_working or not has_any:
            report = hint(say("report.working" if self._is_working else "report.none"))
        else:
            report = tag("div", self._html, class_="bk-report", lang="en")
        return join(
            row(
                button(say("report.again"), "desk.tab", "report", hidden=not is_stale),
                button(say("report.answers"), "report.answers", hidden=not answers),
            ),
            report,
        )

    def actions(self) -> Actions:
        return {"answers": self.on_answers}

    def on_answers(self, action: Action) -> Download:
        # Without this mark, Excel garbles accents.
        return Download("answers.csv", "\ufeff" + answers_of(self.room).to_csv(index=False))
