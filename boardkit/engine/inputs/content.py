"""What the loaders of cards, stories and positions share."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, ValidationInfo

from ..errors import BoardkitError, ContentError
from .meanings import Caseless, as_meant, keyed_as
from .shapes import check_format, checked
from .values import brief, suggest

FORMAT = 1
MAX_KINDS = 200
"""How many different cards a deck or a story may bring, or a reader invent."""


def _one_word(name: str) -> str:
    """An id is a word of a move's notation, which is read without regard to case."""
    if not re.fullmatch("[a-z][a-z0-9_]{0,23}", name):
        raise ValueError(
            f"{brief(name)} cannot be an id. Use one short word in lower case: up to 24 letters "
            'from a to z, digits and _, like "brass_key".'
        )
    return name


Id = Annotated[str, Caseless, AfterValidator(_one_word)]


class Printed(BaseModel):
    """Anything read from a data file: it never changes, and a stray key is a fault."""

    model_config = ConfigDict(frozen=True, extra="forbid")


class Document(Printed):
    """A whole content file. Without a `format`, it is of the first."""

    format: int = 1


D = TypeVar("D", bound=Document)


def document(
    shape: type[D],
    tables: Mapping[str, Any],
    where: str,
    error: type[BoardkitError] = ContentError,
) -> D:
    """These tables read as `shape`, unless they come from a later boardkit."""
    check_format(tables, FORMAT, where, error)
    if "game" in keyed_as(tables, ["game"], where, error):
        raise error(f"{where} is a rule set. Open it with bk.open_rules.")
    return checked(shape, as_meant(tables, shape, where, error), error=error, where=where)


def may_read_files(info: ValidationInfo) -> bool:
    """In a knob's validator: may this value name a file? Never when it came from a data file."""
    return bool(info.context and info.context.get("files"))


def unknown_names(
    key: str, names: Iterable[Any], known: Collection[Any], what: str = ""
) -> Iterator[str]:
    """A sentence for each name that is not known."""
    for name in names:
        if name not in known:
            fault = f": there is no {what}" if what else " cannot have"
            yield f"{key}{fault} {brief(name)}.{suggest(name, known)}"
