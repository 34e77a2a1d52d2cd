"""Presses at random on the plain page, and spoilt messages from it. See tests/engine/fuzzing.py."""

import json
from contextlib import suppress
from html.parser import HTMLParser

import boardkit as bk
from tests.engine.fuzzing import ODD, spoilt
from tests.web.test_session import Page

SLOW = ("lab.run", "lab.fair", "review.start", "moves.hint", "moves.all", "play")
"""These set bots to work for seconds or minutes."""


class Controls(HTMLParser):
    """The message that each button and field of a frame would send, and the fields' values."""

    def __init__(self, frame):
        super().__init__()
        self.messages, self.fields = [], {}
        self._choosing = self._field = None
        for part in frame.values():
            self.feed(part.get("html") or "")
            for _, moves, _ in (part.get("gestures") or [])[:5]:
                self._offer("move", moves)

    def _offer(self, act, arg):
        if act and not act.startswith(SLOW):
            self.messages.append({"act": act, "arg": arg})

    def handle_starttag(self, tag, attributes):
        has = dict(attributes)
        value = has.get("value") or ""
        if "disabled" in has:
            return
        if tag == "select":
            self._choosing, self._field = has.get("data-change"), has.get("name")
        elif tag == "option":
            self._offer(self._choosing, value)
            if self._field and ("selected" in has or self._field not in self.fields):
                self.fields[self._field] = value
        else:
            self._offer(has.get("data-act"), has.get("data-arg"))
            self._offer(has.get("data-change"), value)
        if tag in ("input", "textarea") and "name" in has:
            self.fields[has["name"]] = "checked" in has if has.get("type") == "checkbox" else value


def some_message(rng, frame, text):
    """One that the page could send, with a slip in up to two fields."""
    controls = Controls(frame)
    act = rng.choice(sorted({message["act"] for message in controls.messages}))
    for field in rng.choices(list(controls.fields), k=rng.randrange(3)) if controls.fields else ():
        controls.fields[field] = rng.choice([text, str(rng.choice(ODD))])
    return rng.choice([m for m in controls.messages if m["act"] == act]) | {"form": controls.fields}


def page_message(rng, name, text):
    page = Page(f"game={name}&seed={rng.randrange(100)}&opponents=random")
    try:
        for _ in range(25):
            screen = page.session.screen
            message = some_message(rng, screen.frame(), text) | {"stamp": screen.stamp}
            page.session.receive(json.dumps(message))
            assert not page.session.screen.details, (message, page.session.screen.details)
        reopening = {"open": {"query": f"game={name}", "record": page.record, "lang": "es"}}
        with suppress(ValueError):  # The server ends such a connection, and the page reconnects.
            page.session.receive(json.dumps(spoilt(rng, rng.choice([message, message, reopening]))))
        screen = page.session.screen
        assert Page(f"game={name}", record=page.record).session.screen.frame()
        if screen and screen.frame() and screen.message:
            raise bk.BoardkitError(str(screen.message))
    finally:
        page.session.close()
