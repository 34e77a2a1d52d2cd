"""A record that is written a step at a time, since writing it whole after each move is too slow."""

from typing import Any

from ..history.changes import changes
from ..history.position import to_position
from ..history.tree import History, Moment
from ..inputs.shapes import adapter
from .record_format import StoredStep, record_of, stored_step


class Journal:
    """Tells what is new in one history. Whoever keeps the news has a record: lay each
    `keys` over those before it, and put each of `steps` at its place in the record's list."""

    def __init__(self, history: History) -> None:
        self.history = history
        self._keys: dict[str, Any] = {}
        self._written: dict[Moment, tuple[int, tuple[str, str]]] = {}
        """Each moment's place in the record, and its bookmark and note when it was written."""

    def news(self) -> dict[str, Any] | None:
        """`keys` and `steps`, or None if nothing has changed. The first time it `is_whole`."""
        history, is_whole = self.history, not self._written
        keys = record_of(history, ()) if is_whole else {}
        keys |= {"branch": history.branch, "step": history.step, "players": list(history.players)}
        keys = {key: value for key, value in keys.items() if self._keys.get(key, ...) != value}
        self._keys |= keys
        keys.pop("steps", None)
        steps = {}
        for fork, line in history.lines():
            for at in range(fork, len(line)):
                moment = line[at]
                place, words = self._written.get(moment, (len(self._written), None))
                if words != (moment.bookmark, moment.note):
                    self._written[moment] = place, (moment.bookmark, moment.note)
                    steps[place] = self._step(moment, line[at - 1] if at else None)
        return {"is_whole": is_whole, "keys": keys, "steps": steps} if keys or steps else None

    def _step(self, moment: Moment, before: Moment | None) -> Any:
        position = to_position(moment.state)
        if before is None:
            step = stored_step(moment, None, position=position)
        else:
            change = list(changes(to_position(before.state), position))
            step = stored_step(moment, self._written[before][0], change=change)
        return adapter(StoredStep).dump_python(step, mode="json", exclude_defaults=True)
