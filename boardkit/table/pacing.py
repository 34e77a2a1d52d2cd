"""How long a bot waits before its next move: as long as it takes to read what has just happened."""

from boardkit.engine.history.tree import History
from boardkit.engine.internal import in_force

PACE = 0.7
"""The usual `pace`, in seconds."""
SHORT_SENTENCE = 24
"""So many letters take one `pace` to read."""
IMPORTANT = 1.5
LEAST, MOST = 0.25, 5


def paces(history: History, since: int) -> float:
    """The pause, in paces, for the steps after `since`. Only what is public counts, so that a
    pause gives no secret away."""
    important = in_force(history.game).important_events
    steps = range(since + 1, history.step + 1)
    events = (event for step in steps for event in history.events(step, None))
    letters = sum(len(e.text()) * (IMPORTANT if e.key in important else 1) for e in events)
    return min(max(letters / SHORT_SENTENCE, LEAST), MOST)
