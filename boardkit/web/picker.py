"""The first page: a card for each game, on which a visitor picks a side, a story and opponents."""

from collections.abc import Iterator, Mapping
from urllib.parse import quote, urlencode

from boardkit.draw.markup import Html, join, select, tag
from boardkit.engine import Game, games, load
from boardkit.engine.core.knobs import KnobSpec
from boardkit.engine.internal import in_force
from boardkit.engine.rules.source import house_source
from boardkit.engine.text.texts import language_names, say
from boardkit.links.course import NO_COURSE, Course, exercise_titles, title_from
from boardkit.links.knobs import PREFIX, own_content
from boardkit.links.reading import Visit
from boardkit.table.wording import clause_text, clause_title

FAULTS_SHOWN = 3
OPPONENTS = ("greedy", "random", "search", "human")


def faults_of(visit: Visit) -> Html | None:
    lines, more = visit.messages[:FAULTS_SHOWN], len(visit.faults) - FAULTS_SHOWN
    lines += [say("page.more", visit.lang, count=more)] * (more > 0)
    paragraphs = [tag("p", line) for line in lines]
    return tag("div", paragraphs, class_="bk-faults", role="alert") if lines else None


def address(**fields: str) -> str:
    return "?" + urlencode({key: text for key, text in fields.items() if text})


def picker(visit: Visit, course: Course) -> Html:
    lang, has_course = visit.lang, bool(course.games or course.exercises)
    standard = {name: load(name) for name in games() if name not in course.games}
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
        has_course and tag("h2", say("page.course", lang)),
        _cards(course.games, visit, course),
        _exercises({name: title_from(name) for name in course.exercises}, lang),
        has_course and tag("h2", say("page.standard", lang)),
        _cards(standard, visit, NO_COURSE),
        tag("h2", say("page.exercises", lang)),
        [
            _exercises(
                exercise_titles(game, NO_COURSE, lang), lang, game_title(game, NO_COURSE, lang)
            )
            for game in standard.values()
        ],
        class_="bk-picker",
        lang=lang,
    )


def game_title(game: Game, course: Course, lang: str) -> str:
    title, name = in_force(game).texts.say("title", lang), course.name_of(game)
    is_its_own = name and (course.games[name] == game or in_force(game).overrides)
    return f"{title}: {title_from(name)}" if name and is_its_own and name != game.name else title


def changed_knobs(game: Game, lang: str) -> Html | None:
    """A story or a number of players is no change of the rules."""
    rules = in_force(game)
    names = [name for name in rules.differences if not rules.knob_specs[name].scenario]
    changes = [tag("span", rules.setting(name, lang)) for name in names]
    line = tag("p", say("page.changed", lang), changes, class_="bk-changes", tabindex=0)
    return line if changes else None


def house_rules(game: Game, lang: str, *, with_source: bool = False) -> list[Html]:
    """Each clause that a house rule has replaced or reworded."""
    clauses = dict.fromkeys(override.clause for override in in_force(game).overrides)
    return [
        join(
            tag(
                "p",
                tag("b", clause_title(game, clause, lang), ":"),
                " ",
                clause_text(game, clause, lang),
            ),
            with_source and tag("pre", house_source(in_force(game), clause), tabindex=0),
        )
        for clause in clauses
    ]


def _exercises(titles: Mapping[str, str], lang: str, heading: str = "") -> Html | None:
    links = [
        tag("a", title, href=address(lang=lang, exercise=name)) for name, title in titles.items()
    ]
    return tag("p", heading and tag("b", heading), links, class_="bk-exercises") if links else None


def _cards(named: Mapping[str, Game], visit: Visit, course: Course) -> Html:
    return tag(
        "div", [_card(name, game, visit, course) for name, game in named.items()], class_="bk-games"
    )


def _card(name: str, game: Game, visit: Visit, course: Course) -> Html:
    """A form whose fields are those of a link, so it needs no script."""
    lang, rules = visit.lang, in_force(game)
    title, given = game_title(game, course, lang), {"lang": lang, "game": name, "task": visit.task}
    picture = tag("img", src=f"data:image/svg+xml,{quote(game.start(seed=1).svg(0, lang))}", alt="")
    learn = tag("button", say("tour.start", lang), name="tour", value="true")
    return tag(
        "form",
        picture,
        tag("h3", title),
        house_rules(game, lang),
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
        if spec.scenario and name not in own_content(game):
            options = {value: rules.choice_title(name, value, lang) for value in _values(spec)}
            yield (
                rules.knob_title(name, lang),
                select(options, rules.values[name], name=PREFIX + name),
            )
    opponents = {name: say(f"opponent.{name}", lang) for name in OPPONENTS}
    yield say("page.opponents", lang), select(opponents, OPPONENTS[0], name="opponents")


def _values(spec: KnobSpec) -> list[object]:
    if spec.low is None or spec.high is None:
        return list(spec.choices or [spec.default])
    return list(spec.choices or range(spec.low, spec.high + 1))
