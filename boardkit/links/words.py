"""The texts of links, of the Share panel and of the page that a link opens."""

from typing import Any

from boardkit.engine.texts import labels


def say(key: str, lang: str, /, **values: Any) -> str:
    return labels(__file__).say(key, lang, **values)
