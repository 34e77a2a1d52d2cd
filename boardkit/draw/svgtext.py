"""A picture's elements as text."""

import re
from functools import lru_cache
from html import escape
from xml.etree.ElementTree import Element

_IN_QUOTES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\n": "&#10;"})
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def printable(markup: str) -> str:
    """With a mark in place of each character that SVG and HTML cannot hold."""
    return _NOT_IN_XML.sub("\ufffd", markup)


@lru_cache(maxsize=1 << 15)
def _opening(tag: str, *attributes: tuple[str, str]) -> str:
    return f"<{tag}" + "".join(
        f' {name}="{value.translate(_IN_QUOTES)}"' for name, value in attributes
    )


def _serialised(element: Element, out: list[str]) -> list[str]:
    """What ElementTree would write, several times as fast: most shapes were in the last picture."""
    out.append(_opening(element.tag, *element.items()))
    if element.text or len(element):
        out.append(">" + escape(element.text, quote=False) if element.text else ">")
        for child in element:
            _serialised(child, out)
        out.append(f"</{element.tag}>")
    else:
        out.append(" />")
    if element.tail:
        out.append(escape(element.tail, quote=False))
    return out


def svg_text(element: Element) -> str:
    return printable("".join(_serialised(element, [])))
