"""The lab's report on the rounds with the latest games, and the answers as a file."""

from base64 import b64encode
from concurrent.futures import Future
from io import BytesIO
from typing import TYPE_CHECKING

from boardkit.draw.markup import Html, button, hint, join, row, tag
from boardkit.lab.playout import explain
from boardkit.table.messages import Action, Actions, Download
from boardkit.table.scheduler import ThreadScheduler

from ..findings import answers_of, report_on
from .tab import DeskTab

if TYPE_CHECKING:
    from boardkit.lab.summaries import Summary


def _shown(report: "Summary") -> Html:
    report.plot().savefig(png := BytesIO(), format="png", dpi=150)
    picture = b64encode(png.getvalue()).decode()
    chart = tag("img", src=f"data:image/png;base64,{picture}", alt="The figures as a chart")
    return join(Html(report._repr_html_()), chart)


class ResultsTab(DeskTab):
    _html = Html()
    _is_working = False
    _made_for: object = None

    def _finished(self) -> tuple[object, int]:
        rounds = self.room.pooled_rounds
        return self.room.round, sum(table.is_over for round in rounds for table in round.tables)

    def opened(self) -> None:
        if self._is_working or self._made_for == self._finished() or not self._finished()[1]:
            return
        work = report_on(self.room, pooled=True)
        self._is_working, self._made_for = True, self._finished()
        ThreadScheduler().slowly(lambda: _shown(work()), self._done)

    def _done(self, outcome: Future[Html]) -> None:
        fault, self._is_working = outcome.exception(), False
        is_fault = isinstance(fault, Exception) and explain(fault)
        self._html = tag("p", is_fault, class_="bk-alert") if is_fault else outcome.result()

    def draw(self) -> Html:
        say, has_any = self.say, bool(self._finished()[1])
        is_stale = has_any and not self._is_working and self._made_for != self._finished()
        answers = any(question.answers for question in self.room.questions.values())
        numbers = [str(round.id) for round in self.room.pooled_rounds]
        if self._is_working or not has_any:
            report = hint(say("report.working" if self._is_working else "report.none"))
        else:
            report = tag("div", self._html, class_="bk-report", lang="en")
        return join(
            row(
                has_any and tag("h2", say("report.rounds", count=len(numbers), numbers=numbers)),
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
