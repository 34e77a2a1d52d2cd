"""The write-up of matches that people played."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from boardkit.engine.internal import history_of, in_force

from .groups import Contrast, Group, distinct
from .handed_in import Submission
from .intervals import FEW
from .quantities import (
    HUMAN,
    Quantity,
    both_figures,
    capital,
    cell,
    cell_of,
    label,
    listing,
    matches,
)
from .report import Report
from .verdicts import in_order, standing, verdicts_on, weight
from .writeup import Cell, Tabulation, Writeup

SMALL = 30
"""With fewer matches than this in a group, a reader is told that only large effects can show."""
REASONS = {
    "unreadable": "could not be read",
    "unfinished": "unfinished",
    "repeated": "handed in again",
    "altered": "altered",
}


def writeup_of(
    groups: Sequence[Group],
    contrasts: Mapping[tuple[Group, Group], list[Contrast]],
    skipped: Sequence[Submission],
    empty: Sequence[str],
    bots: Mapping[Group, Report],
    no_bots: Mapping[Group, str],
    lists_skipped: bool,
) -> Writeup:
    """`empty` names the rule sets with no finished match, and `no_bots` says why some have none."""
    alone = [group for group in groups if not any(group in pair for pair in contrasts)]
    tables = [_table(pair, found, bots) for pair, found in contrasts.items()]
    tables += [_table([group], [], bots) for group in alone]
    rows = [[entry.source, capital(entry.why), entry.detail] for entry in skipped]
    tables += [Tabulation(["Not counted", "Why", "Detail"], rows)] * lists_skipped
    cautions = [f"No match of “{name}” has been finished." for name in empty if groups]
    if skipped:
        counts = Counter(REASONS[entry.why] for entry in skipped)
        cautions.append(f"Not counted: {listing(f'{n} {why}' for why, n in counts.items())}.")
        if groups and "unfinished" in counts:
            cautions[-1] += " Leaving out unfinished matches favours whatever ends a match early."
    notes = [note for group in groups for note in _doubts(group, len(groups) > 1)]
    notes += [f"No bots stand beside “{group.name}”: {why}." for group, why in no_bots.items()]
    if groups:
        notes.append(_method(groups, bool(contrasts), bool(bots)))
    return Writeup(_answer(groups, contrasts), tables, cautions, notes)


def _answer(groups: Sequence[Group], found: Mapping[tuple[Group, Group], list[Contrast]]) -> str:
    if not groups:
        return "There is no finished match to report on."
    count = matches(sum(len(group.matches) for group in groups))
    if not found:
        if len(groups) > 1:
            return f"These {count} are of different games, so each game is reported by itself."
        seats = [q for q in groups[0].quantities.values() if q.kind in ("seat", "seat_score")]
        if verdicts := verdicts_on(seats, groups[0].variant):
            return verdicts[0].answer
        return f"{standing(in_order(seats)[0], groups[0].variant)}."
    every = [(pair, contrast) for pair, each in found.items() for contrast in distinct(each)]
    if not every:
        return f"No difference shown between the rule sets: all {count} gave the same figures."
    (first, second), contrast = min(every, key=lambda it: (not it[1].shown, weight(it[1].before)))
    name = label(contrast.after, second.variant)
    before, after = both_figures(contrast.before, contrast.after)
    if contrast.shown:
        rises, unit = contrast.interval().value > 0, ""
        fact = f"“{name}” is {'higher' if rises else 'lower'}"
        if contrast.after.kind in ("seat", "bot"):
            fact = f"{name} {'more' if rises else 'less'} often"
        elif contrast.after.kind == "turns":
            fact, unit = f"Matches are {'longer' if rises else 'shorter'}", " turns"
        rules = f"with “{second.name}” than with “{first.name}”"
        return f"{fact} {rules}: {after}{unit} against {before}."
    if min(len(first.matches), len(second.matches)) < FEW:
        return (
            f"No difference shown: {matches(len(first.matches))} with “{first.name}” and "
            f"{len(second.matches)} with “{second.name}” are too few to tell."
        )
    return (
        f"No difference shown: “{name}” is {before} with “{first.name}” and {after} with "
        f"“{second.name}”{', which luck could explain' * (before != after)}."
    )


def rows_of(groups: Sequence[Group], bots: Mapping[Group, Report]) -> dict[str, str]:
    """The measures that are worth a line, with their labels."""
    found: dict[str, tuple[Quantity, Group]] = {}
    for group in groups:
        for name, quantity in (bots_of(group, bots) | group.quantities).items():
            beside = bots_of(group, bots).get(name, quantity)
            if len(quantity.known) and not (quantity.is_void and beside.is_void):
                found.setdefault(name, (quantity, group))
    endings = [name for name, (quantity, _) in found.items() if quantity.kind == "ending"]
    listed = in_order([quantity for name, (quantity, _) in found.items() if [name] != endings])
    listed.sort(key=lambda quantity: quantity.kind.startswith("bot"))
    return {q.name: label(q, found[q.name][1].variant) for q in listed}


def bots_of(group: Group, bots: Mapping[Group, Report]) -> dict[str, Quantity]:
    """The bots' quantities, with a zero for an ending that only people met."""
    if group not in bots:
        return {}
    found = bots[group]._quantities[0]
    never = np.zeros_like(found["turns"].values)
    endings = [q for q in group.quantities.values() if q.kind == "ending"]
    return {q.name: Quantity(q.name, q.kind, q.subject, never) for q in endings} | found


def _table(
    groups: Sequence[Group], found: list[Contrast], bots: Mapping[Group, Report]
) -> Tabulation:
    head: list[str | Cell] = ["Measure"]
    head += [Cell(group.name, matches(len(group.matches))) for group in groups]
    head += ["Difference"] * (len(groups) > 1)
    with_bots = [group for group in groups if group in bots]
    head += [Cell(f"Bots: {group.name}", matches(bots[group]._played)) for group in with_bots]
    by_name = {contrast.before.name: contrast for contrast in found}
    rows = []
    for name, title in rows_of(groups, bots).items():
        row = [title, *(_figure(group.quantities, name, len(group.matches)) for group in groups)]
        if contrast := by_name.get(name):
            gap = cell(contrast.interval(), contrast.is_rate, signed=True, strong=contrast.shown)
            row.append(gap)
        elif len(groups) > 1:
            row.append("–")
        rows.append([*row, *(_figure(bots_of(group, bots), name) for group in with_bots)])
    return Tabulation(head, rows, stacked=len(head) > 4)


def _figure(found: Mapping[str, Quantity], name: str, played: int = 0) -> str | Cell:
    if played and name not in found and name.startswith("ends by"):
        return cell(Quantity(name, "ending", None, np.zeros(played)).interval, True)
    return cell_of(found[name]) if name in found else "–"


def _doubts(group: Group, named: bool) -> list[str]:
    """Ways in which its matches are not fresh deals, played straight through by people."""
    histories = [history_of(match) for match in group.matches]
    seeds = Counter(match.seed for match in group.matches)
    counts = {
        "had a bot in some seat": sum(bool({*h.players} - {HUMAN}) for h in histories),
        "had moves taken back": sum(history.size()[1] > 1 for history in histories),
        "began from a set position": sum(not history.dealt for history in histories),
        "shared a seed with another, so the figures speak of those deals rather than of the game": (
            sum(count for count in seeds.values() if count > 1)
        ),
    }
    of = f" of “{group.name}”" * named
    return [f"{matches(count)}{of} {what}." for what, count in counts.items() if count]


def _method(groups: Sequence[Group], is_compared: bool, has_bots: bool) -> str:
    said = [f"{listing(dict.fromkeys(in_force(group.game).title for group in groups))}."]
    said.append("Brackets hold 95% intervals, which take each match as independent of the others.")
    if is_compared:
        said.append("A difference is in bold if it is more than luck, allowing for all the rows.")
    if min(len(group.matches) for group in groups) < SMALL:
        said.append("So few matches can show only a large difference.")
    said.append("A choice is a decision with more than one legal move.")
    if has_bots:
        said.append("The bots are greedy in every seat.")
    return " ".join(said)
