"""Predict the ruling: the engine is asked about a move, and each choice is a claim about that."""

from collections.abc import Mapping
from string import ascii_lowercase
from typing import Any, Literal

from boardkit.draw.markup import Html, join, tag
from boardkit.engine import BoardkitError, IllegalMove, Match, Move
from boardkit.engine.core.secrets import Viewer
from boardkit.engine.inputs.values import as_text, brief, suggest
from boardkit.engine.internal import in_force
from boardkit.engine.rules.referee import spelling
from boardkit.table.scheduler import ThreadScheduler

from .cards import RulingCard
from .exercise import Exercise
from .feedback import Feedback, Line, events_at

ALLOWED, REFUSED, REFUSED_BY = "allowed", "refused", "refused by "
MOST_CHOICES, USUAL_CHOICES = 8, 4


class Ruling(Exercise):
    """What do the rules make of `move`, at the step that `match` is on?

    choices: the words for each claim. A claim is "allowed", "refused", "refused by <clause>", or
        the id of a clause that acts if the move is made. The engine finds the one that holds.
        Left out, they are "allowed" and the clauses that can refuse such a move.
    viewer: whose secrets show. Left out, the mover's.
    """

    _kind = "ruling"

    def __init__(
        self,
        match: Match,
        move: Move | str,
        *,
        text: str = "",
        choices: Mapping[str, str] | None = None,
        viewer: Viewer | Literal["auto"] = "auto",
        lang: str = "en",
    ) -> None:
        super().__init__(match, text, viewer, lang)
        self._move = self._meant(move)
        self._given_choices = None if choices is None else self._read(choices)
        self._word()
        claims = self._ruled()[1]
        if (true := len(claims.keys() & self.choices)) != 1:
            raise BoardkitError(
                f"Just one choice must hold, but {true} do. "
                f'These claims hold for "{self._move}": {", ".join(claims)}.'
            )

    def _word(self) -> None:
        name, tried = self._name(self._seat), self._scene().describe(self._move)
        self.text = self._given_text or self._say("ruling.task", name=name, move=tried)
        self.choices = self._given_choices or self._usual_choices()
        if self._stock:
            numbered = enumerate(self.choices, 1)
            self.choices = {claim: self._stock_words(str(n), self._lang) for n, claim in numbered}

    def _terms(self) -> dict[str, Any]:
        return {"move": str(self._move)}

    def _meant(self, given: Move | str) -> Move:
        """A forbidden move makes a question, but a misspelt one is the teacher's slip."""
        move, refusal = in_force(self.game).referee.judge(self._start.copy(), given)
        move = move or in_force(self.game).moves_by_notation.get(spelling(str(given)))
        if move is None:
            raise IllegalMove(str(refusal), refusal.clause if refusal else "")
        return move

    def _read(self, choices: Mapping[str, str]) -> dict[str, str]:
        if not (isinstance(choices, Mapping) and 2 <= len(choices) <= MOST_CHOICES):
            raise BoardkitError(
                f"choices takes 2 to {MOST_CHOICES} claims with their words, such as "
                f'{{"allowed": "Yes", "refused": "No"}}, not {brief(choices)}.'
            )
        for claim in choices:
            if claim not in (ALLOWED, REFUSED):
                self.game.rulebook[str(claim).removeprefix(REFUSED_BY)]
        return {claim: as_text(label, "A choice") or claim for claim, label in choices.items()}

    def _usual_choices(self) -> dict[str, str]:
        """A clause that would refuse the move too, if its turn came, is no fair wrong answer."""
        referee, refusal = in_force(self.game).referee, self.match.why_not(self._move)
        kind = type(self._move)
        content = dict.fromkeys((rule.clause for rule in referee.cited[kind]), True)
        for rule, condition in zip(referee.cited[kind], referee.conditions[kind], strict=True):
            try:
                content[rule.clause] &= bool(condition(self._start.copy(), self._move))
            except Exception:  # It counts on an earlier condition, which has failed.
                content[rule.clause] = False
        suspects = [refusal.clause] if refusal else []
        suspects += [clause for clause, passes in content.items() if passes]
        reasons = {
            REFUSED_BY + clause.id: self._say("ruling.because", text=clause.text(self._lang))
            for clause in self.game.rulebook
            if clause.id in suspects[: USUAL_CHOICES - 1]
        }
        no = reasons or {REFUSED: self._say("ruling.refused")}
        return {ALLOWED: self._say("ruling.allowed"), **no}

    def _ruled(self) -> tuple[Match, dict[str, str], list[Line]]:
        """Ask the engine: the match after the move, each true claim with its clause, and why."""
        match = self.match
        if refusal := match.why_not(self._move):
            claims = dict.fromkeys([REFUSED, REFUSED_BY + refusal.clause], refusal.clause)
            said = [Line(self._say("ruling.refused")), Line(refusal.text(self._lang))]
            return match, claims, said
        match.play(self._move)
        said = events_at(match, 1, self._viewer, self._lang)
        acted = [line.clause for line in said if line.clause]
        acted += [match.result.clause] if match.result else []
        first = acted[0] if acted else in_force(self.game).referee.asking[self._start.asked[0]]
        claims = {ALLOWED: first, **{clause: clause for clause in acted}}
        return match, claims, said or [Line(self._say("ruling.allowed"))]

    def check(self, answer: str) -> Feedback:
        """Judge a choice, given by its letter or its claim."""
        known = dict(zip(ascii_lowercase, self.choices, strict=False))
        known |= {spelling(claim): claim for claim in self.choices}
        chosen = known.get(spelling(answer).strip("().")) if isinstance(answer, str) else None
        if chosen is None:
            raise BoardkitError(f"There is no choice {brief(answer)}.{suggest(answer, known)}")
        match, claims, said = self._ruled()
        return Feedback(chosen in claims, claims[self._true_choice()], match, self._lang, said)

    def _true_choice(self) -> str:
        return next(claim for claim in self._ruled()[1] if claim in self.choices)

    def _lettered(self) -> dict[str, str]:
        pairs = zip(ascii_lowercase, self.choices.items(), strict=False)
        return {claim: f"{letter}) {label}" for letter, (claim, label) in pairs}

    def __repr__(self) -> str:
        return "\n".join([super().__repr__(), *self._lettered().values()])

    def _repr_html_(self) -> str:
        listed = [tag("div", choice) for choice in self._lettered().values()]
        return join(Html(super()._repr_html_()), listed)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        from boardkit.widgets.shell import live_output

        return live_output(RulingCard(self, ThreadScheduler()).screen, **options)
