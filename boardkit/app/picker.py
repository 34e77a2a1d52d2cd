"""The first page: a card for each game, on which a visitor picks a side, a story and opponents."""

from collections.abc import Iterator
from urllib.parse import quote, urlencode

from boardkit.draw.markup import Html, select, tag
from boardkit.engine import Game, games, load
from boardkit.engine.core.knobs import KnobSpec
from boardkit.engine.internal import in_force
from boardkit.engine.text.texts import language_names, say
from boardkit.links.knobs import PREFIX
from boardkit.links.reading import Visit

FAULTS_SHOWN = 3
OPPONENTS = ("greedy", "random", "search", "human")


def faults_of(visit: Visit) -> Html | None:
    lines, more = visit.messages[:FAULTS_SHOWN], len(visit.faults) - FAULTS_SHOWN
    lines += [say("page.more", visit.lang, count=more)] * (more > 0)
    paragraphs = [tag("p", line) for line in lines]
    return tag("div", paragraphs, class_="bk-faults", role="alert") if lines else None


def address(**fields: str) -> str:
    return "?" + urlencode({key: text for key, text in fields.items() if text})


def picker(visit: Visit) -> Html:
    lang = visit.lang
    tongues = [
        tag(
            "a",
            name,
            href=address(task=visit.task, lang=other),
            lang=other,
            aria_current=other == lang and "page",
        )
        for other, name in language_names().items()
    ]
    return tag(
        "div",
        tag("h1", say("page.pick", lang)),
        tag("p", say("page.about", lang)),
        tag("p", tongues, class_="bk-tongues"),
        faults_of(visit),
        tag("div", [_card(load(name), visit) for name in games()], class_="bk-games"),
        class_="bk-picker",
        lang=lang,
    )


def _card(game: Game, visit: Visit) -> Html:
    """A form whose fields are those of a link, so it needs no script."""
    lang, rules = visit.lang, in_force(game)
    title, given = (
        rules.texts.say("title", lang),
        {"lang": lang, "game": game.name, "task": visit.task},
    )
    picture = tag("img", src=f"data:image/svg+xml,{quote(game.start(seed=1).svg(0, lang))}", alt="")
    learn = tag("button", say("tour.start", lang), name="tour", value="true")
    return tag(
        "form",
        picture,
        tag("h2", title),
        "goal" in rules.texts and tag("p", rules.texts.say("goal", lang, seat=None)),
        [tag("input", type="hidden", name=key, value=text) for key, text in given.items() if text],
        [tag("label", label, choice) for label, choice in _choices(game, lang)],
        tag("div", tag("button", say("page.play", lang)), bool(rules.rules.tour) and learn),
        aria_label=title,
    )


def _choices(game: Game, lang: str) -> Iterator[tuple[str, Html]]:
    rules, state = in_force(game), game.start(seed=1).state
    sides = {}
    for seat in sorted({state.side(seat)[0] for seat in range(game.seats)}):
        named = f"side.{seat}" in rules.texts
        sides[seat] = (
            rules.texts.say(f"side.{seat}", lang) if named else rules.texts.name(seat, "seat", lang)
        )
    largest = max(sides, key=lambda seat: len(state.side(seat)))
    yield say("page.side", lang), select(sides, largest, name="side")
    for name, spec in rules.knob_specs.items():
        if spec.scenario and spec.form:
            options = {value: rules.choice_title(name, value, lang) for value in _values(spec)}
            yield rules.knob_title(name, lang), select(options, spec.default, name=PREFIX + name)
    opponents = {name: say(f"opponent.{name}", lang) for name in OPPONENTS}
    yield say("page.opponents", lang), select(opponents, OPPONENTS[0], name="opponents")


def _values(spec: KnobSpec) -> list[object]:
    if spec.low is None or spec.high is None:
        return list(spec.choices or [spec.default])
    return list(spec.choices or range(spec.low, spec.high + 1))
