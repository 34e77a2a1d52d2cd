"""Who sits with whom in a round, and under which rules."""

from collections import Counter
from collections.abc import Mapping, Sequence
from random import SystemRandom
from typing import NamedTuple

CHANCE = SystemRandom()


class Party(NamedTuple):
    """One table: its rule set's name, and the student in each seat. A bot has the others."""

    rules: str
    students: tuple[int | None, ...]


def least_played(names: Sequence[str], parties: Sequence[Party]) -> str:
    tables = Counter(party.rules for party in parties)
    return min(CHANCE.sample(names, len(names)), key=tables.__getitem__)


def seat_everyone(
    students: Sequence[int],
    seats: Mapping[str, int],
    groups: Sequence[Sequence[int]] = (),
    before: Sequence[Party] = (),
) -> list[Party]:
    """seats: how many each rule set has. groups: the teacher's, each in the order of its seats.

    before: the last round's tables, if it had the same several rule sets. Each student then goes on
        to the next of them, and unless the teacher groups them anew, with the same partners.
    """
    names, parties = list(seats), list[Party]()
    following = dict(zip(names, [*names[1:], names[0]], strict=True))
    due = {student: following[party.rules] for party in before for student in party.students}
    for group in groups:
        turns = Counter(due[student] for student in group if student in due).most_common(1)
        name = turns[0][0] if turns else least_played(names, parties)
        parties.append(Party(name, (*group, *[None] * (seats[name] - len(group)))))
    waiting = set(students).difference(*groups)
    for party in before if not groups else ():
        name = following[party.rules]
        if group := [s for s in party.students if s is not None and s in waiting][: seats[name]]:
            parties.append(_at_random(name, group, seats[name]))
            waiting.difference_update(group)
    return parties + _new_tables(CHANCE.sample(sorted(waiting), len(waiting)), seats, parties)


def _new_tables(waiting: list[int], seats: Mapping[str, int], others: list[Party]) -> list[Party]:
    """As few as hold them all, filled evenly."""
    empty = list[Party]()
    while sum(seats[party.rules] for party in empty) < len(waiting):
        empty.append(Party(least_played(list(seats), others + empty), ()))
    places = sorted(
        (seat, n) for n, party in enumerate(empty) for seat in range(seats[party.rules])
    )
    groups: list[list[int]] = [[] for _ in empty]
    for student, (_, table) in zip(waiting, places, strict=False):
        groups[table].append(student)
    return [_at_random(p.rules, g, seats[p.rules]) for p, g in zip(empty, groups, strict=True)]


def _at_random(name: str, group: Sequence[int], seats: int) -> Party:
    return Party(name, tuple(CHANCE.sample([*group, *[None] * (seats - len(group))], seats)))
