"""An answer of `compare`, `advise` or `tune` as one self-contained HTML page."""

from xml.etree.ElementTree import Element

from game.lab.report.answers import Answer, Picture
from game.lab.report.map_svg import MapRenderer
from game.lab.report.markup import tag
from game.lab.report.page import card, legend, page_html, table_html, warnings_card
from game.text.numbers import signed

_LEAST_FULL_SHADE = 0.1  # so that mere noise stays pale


def answer_html(answer: Answer) -> str:
    maps = MapRenderer()
    table = table_html(answer.table) if answer.table.rows else None
    sections = [
        tag("section.card.wide", tag("p.verdict", answer.verdict), table, tag("p.note", answer.note)),
        warnings_card(answer.warnings),
        *(_picture_card(picture, maps, wide=len(answer.pictures) == 1) for picture in answer.pictures),
    ]
    return page_html(answer.title, f"{answer.command} · {answer.run}", "", sections, maps)


def _picture_card(picture: Picture, maps: MapRenderer, wide: bool) -> Element:
    gains = picture.gains or {}
    most = max([_LEAST_FULL_SHADE, *map(abs, gains.values())])
    shades = (
        tag(
            "rect.gain" if gain > 0 else "rect.loss",
            tag("title", f"[{x}, {y}]: about {signed(round(100 * gain))} points"),
            x=x,
            y=y,
            width=1,
            height=1,
            opacity=0.85 * abs(gain) / most,
        )
        for (x, y), gain in gains.items()
    )
    key = legend((("gain", "The best change tried here helps"), ("loss", "It harms")), "swatch") if gains else None
    note = "Rings mark the changes." if picture.marks else ""
    return card(
        picture.title, maps.marked(picture.level, picture.title, picture.marks, shades), key, note=note, wide=wide
    )
