"""Frames on their way to a page, which is sent only what it does not have yet."""

from typing import Any

Frame = dict[str, dict[str, Any]]


def news_in(frame: Frame, sent: Frame) -> dict[str, dict[str, Any] | None]:
    """For each part, the keys that have changed. A key or a part that has gone is None."""
    changed: dict[str, dict[str, Any] | None] = {name: None for name in sent if name not in frame}
    for name, part in frame.items():
        last = sent.get(name, {})
        if news := {k: part.get(k) for k in part | last if part.get(k, ...) != last.get(k, ...)}:
            changed[name] = news
    return changed
