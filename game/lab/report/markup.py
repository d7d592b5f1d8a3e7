"""HTML and SVG as a tree. Text and attributes are escaped as the tree is written, so no text can become markup."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element

from game.errors import printable

Child = Element | str | None | Iterable["Child"]


def tag(name: str, /, *children: Child, **attributes: str | float) -> Element:
    """`tag("p", "text", class_="lead", stroke_width=2)`. A name may carry classes, as in `p.lead.red`."""
    name, *classes = name.split(".")
    element = Element(name, {"class": " ".join(classes)} if classes else {})
    for key, value in attributes.items():
        element.set(
            key.rstrip("_").replace("_", "-"), printable(value) if isinstance(value, str) else f"{round(value, 2):g}"
        )
    _append(element, children)
    return element


def _append(parent: Element, child: Child) -> None:
    if isinstance(child, Element):
        parent.append(child)
    elif isinstance(child, str) and len(parent):
        parent[-1].tail = (parent[-1].tail or "") + printable(child)
    elif isinstance(child, str):
        parent.text = (parent.text or "") + printable(child)
    elif child is not None:
        for each in child:
            _append(parent, each)
