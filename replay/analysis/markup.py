"""Trees of elements, and a tree as one HTML file with no scripts. Text in a tree is always escaped."""

from collections.abc import Iterable
from html import escape
from typing import NamedTuple

_DOCUMENT = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title} - tablelog</title>
<style>
:root {{ color-scheme: light dark; font: 16px/1.4 system-ui, sans-serif }}
body {{ max-width: 68rem; margin: auto; padding: 1rem }}
{style}</style>
{body}
</html>
"""


class Element(NamedTuple):
    tag: str
    attributes: dict[str, str]
    children: "list[Element | str]"


Child = Element | str | None | Iterable["Child"]


def _flat(children: Iterable[Child]) -> Iterable[Element | str]:
    for child in children:
        if isinstance(child, Element | str):
            yield child
        elif child is not None:
            yield from _flat(child)


def element(tag: str, *children: Child, **attributes: object) -> Element:
    """Make an element with the CSS class `kind`. An underscore in an attribute's name becomes a hyphen."""
    named = {"class" if name == "kind" else name.replace("_", "-"): value for name, value in attributes.items()}
    texts = {name: f"{value:.1f}" if isinstance(value, float) else str(value) for name, value in named.items()}
    return Element(tag, texts, list(_flat(children)))


def _html(node: Element | str) -> str:
    if isinstance(node, str):
        return escape(node)
    attributes = "".join(f' {name}="{escape(value)}"' for name, value in node.attributes.items())
    return f"<{node.tag}{attributes}>{''.join(map(_html, node.children))}</{node.tag}>"


def document(title: str, style: str, body: Element) -> str:
    return _DOCUMENT.format(title=escape(title), style=style, body=_html(body))
