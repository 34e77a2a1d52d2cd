"""Floods are slowed down rather than shut out, so that nobody can get the class locked out."""

import time
from dataclasses import dataclass, field

MESSAGE_BYTES = 64_000
"""Room for the desk's form of knobs. A student's messages are far shorter."""
AT_THE_DOOR = 150
"""Sockets from one address that have not joined. With one more, the oldest is let rest."""
STUDENTS_AT_ONE_ADDRESS = 60
"""Or one device could fill the room. This computer, where a proxy may be, has no limit."""
WRONG_CODE_SECONDS = 2
"""What each try at joining waits, once its address has used up its wrong codes."""
COST_OF_A_SECOND = 100
"""In messages. With `for_messages`, one student gets at most a fifth of the room's time."""


@dataclass
class Allowance:
    """It grows by `rate` each second, up to `most`."""

    rate: float
    most: float
    _spent: float = 0
    _at: float = field(default_factory=time.monotonic)

    def spend(self, amount: float = 0) -> float:
        """Returns the seconds that it will take to make up for any excess."""
        now = time.monotonic()
        self._spent = max(0, self._spent - (now - self._at) * self.rate) + amount
        self._at = now
        return max(0, self._spent - self.most) / self.rate


def for_messages() -> Allowance:
    return Allowance(rate=20, most=100)


def for_wrong_codes() -> Allowance:
    return Allowance(rate=0.5, most=20)
