"""What comes to a Screen from the browser, and what an action can hand back."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Action:
    """A press or a change in the browser: its `arg`, its form's fields and any file chosen."""

    arg: Any = None
    form: dict[str, Any] = field(default_factory=dict)
    file: bytes = b""
    fresh: bool = True
    """Was it made on the picture that is current?"""


@dataclass(frozen=True)
class Download:
    """What an action returns to hand the browser a file."""

    name: str
    text: str


Actions = dict[str, Callable[[Action], Download | None]]
"""By the name that a button or a field gives as its act."""
