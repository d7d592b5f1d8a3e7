"""A report as one self-contained HTML page: no scripts, fonts or external links."""

from collections.abc import Iterable, Iterator, Sequence
from xml.etree.ElementTree import Element, tostring

from game.design.checks import check_level
from game.files.levels import Draft
from game.lab.report import tables
from game.lab.report.charts import Curve, endings_chart, outcome_bar, standing_chart, whisker
from game.lab.report.line_report import flow_marks, line_sentences, route_marks
from game.lab.report.map_svg import MapRenderer
from game.lab.report.markup import Child, tag
from game.lab.report.results import BatchResult, Report
from game.lab.report.tables import Table
from game.lab.variations import value_text
from game.paths import ASSETS
from game.rules.level import SIDES, Level, Side
from game.rules.winning import defending_side

_CURVES_PER_CHART = 6  # the style sheet has this many curve styles
_MAP_LEGEND = {"red": "Red", "blue": "Blue", "tight": "Tight, 1 tile", "restricted": "Restricted, 2", "open": "Open, 4"}


def to_html(report: Report) -> str:
    maps, first = MapRenderer(), report.results[0]
    sections = _sweep_sections(report, maps) if report.axes else _sim_sections(report, maps)
    kicker = f"{'sweep' if report.axes else 'sim'} · {tables.run_line(report)}"
    return page_html(report.title, kicker, first.level.briefing, sections, maps)


def page_html(title: str, kicker: str, briefing: str, sections: Child, maps: MapRenderer) -> str:
    style = Element("style")
    style.text = (ASSETS / "report.css").read_text(encoding="utf-8")
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("meta", http_equiv="Content-Security-Policy", content="default-src 'none'; style-src 'unsafe-inline'"),
        tag("title", f"{title}: an At Bay report"),
        style,
    )
    header = tag(
        "header",
        tag("p.kicker", f"At Bay {kicker}"),
        tag("h1", title),
        tag("p.briefing", briefing) if briefing else None,
    )
    main = tag("main", sections)
    page = tag("html", head, tag("body", header, main, maps.definitions()), lang="en")
    return f"<!doctype html>\n{tostring(page, encoding='unicode', method='html')}\n"


def card(title: str, *content: Child, note: str = "", wide: bool = False) -> Element:
    kind = "section.card.wide" if wide else "section.card"
    return tag(kind, tag("h3", title), content, tag("p.note", note) if note else None)


def table_html(table: Table) -> Element:
    def row(cells: list[str], kind: str) -> Element:
        return tag("tr", (tag(f"{kind}.label" if at < table.labels else kind, text) for at, text in enumerate(cells)))

    body = tag("tbody", (row(cells, "td") for cells in table.rows))
    return tag("div.scroll", tag("table", tag("thead", row(table.header, "th")), body))


def legend(entries: Iterable[tuple[str, str]], shape: str) -> Element:
    return tag("p.key", (tag("span", tag(f"i.{shape}.{style}"), label) for style, label in entries))


def _sim_sections(report: Report, maps: MapRenderer) -> Iterator[Child]:
    if report.swap:
        both = tables.swap_table(report)
        yield card(both.title, table_html(both), note="In brackets, the 95% interval.", wide=True)
    for number, result in enumerate(report.results):
        if report.swap:
            yield tag("h2", tables.SWAPS[report.swap] if number else "As the level has them")
        yield _batch_cards(report, result, maps)


def _batch_cards(report: Report, result: BatchResult, maps: MapRenderer) -> Iterator[Child]:
    tally, level = result.tally, result.level
    yield tag(
        "section.card.wide",
        tag("p.verdict", tables.verdict(result)),
        outcome_bar(tally),
        tag("div.bands", (tag(f"span.{side}", tables.bands_line(result, side)) for side in SIDES)),
        tag("p", tables.difficulty_line(report)) if report.difficulty and result is report.results[0] else None,
    )
    if not tally.battles:
        return
    yield warnings_card(
        [(text, " ", tag("code", line) if line else None) for text, line in tables.warning_lines(report, result)]
    )
    defence = defending_side(level)
    curves = [_curve(result, side.capitalize(), side, side) for side in ([defence] if defence else SIDES)]
    limit_note = " A lower round limit would give about the rate shown at that round." if defence else ""
    if result.batch.detailed:
        yield _line_cards(result, maps)
    yield card("The map and its ground", maps.ground(level), legend(_MAP_LEGEND.items(), "swatch"))
    yield card(
        f"The chance that {f'the defence ({defence})' if defence else 'each side'} still stands",
        standing_chart(curves, tally.rounds_by(1)),
        None if defence else legend(((curve.style, curve.label) for curve in curves), "stroke"),
        note=f"Shaded: the 95% interval.{limit_note}",
    )
    yield card("Outcomes", table_html(tables.outcomes_table(tally)), tag("p", tables.rounds_line(result)))
    yield card("When the battles end, and who wins them", endings_chart(tally))
    heat = (
        tag(
            "figure",
            maps.heat(level, side, tally.heat(side, falls=falls), tally.battles, label),
            tag("figcaption", label),
        )
        for falls in (False, True)
        for side in SIDES
        for label in [f"Where {side} {'falls' if falls else 'fights'}"]
    )
    note = "Darker is more often, each map on its own scale. Point at a tile for its count."
    yield card("Heat maps", tag("div.heats", heat), note=note, wide=True)
    wounds = tables.wounds_table(tally)
    yield card(wounds.title, table_html(wounds), wide=True)
    if commands := tables.watch_commands(report, result):
        yield card("Watch one", (tag("p", f"{what}: ", tag("code", line)) for what, line in commands), wide=True)
    yield _level_check_card(level)


def _line_cards(result: BatchResult, maps: MapRenderer) -> Iterator[Element]:
    sentences, fighters = line_sentences(result.level, result.tally), tables.fighters_table(result)
    title = "Did the line hold?" if sentences else "Which way they go"
    shares = route_marks(result.level, result.tally)
    flows = maps.marked(result.level, title, shares, flow_marks(result.level, result.tally))
    note = "A wider stroke is more fighters." + (" A ring gives the share who attack that way." if shares else "")
    yield card(title, flows, (tag("p", each) for each in sentences), note=note, wide=True)
    yield card(fighters.title, table_html(fighters), wide=True)


def warnings_card(warnings: Sequence[Child]) -> Element | None:
    items = [tag("li", tag("strong", "Warning: "), warning) for warning in warnings]
    return card("Before you trust these figures", tag("ul", items), wide=True) if items else None


def _curve(result: BatchResult, label: str, style: str, side: Side) -> Curve:
    return Curve(label, style, result.tally.standing(side), result.tally.battles, result.level.last_round)


def _level_check_card(level: Level) -> Element | None:
    check = check_level(Draft(level))
    items = [tag("li", tag("strong", "Warning: "), finding.text) for finding in check.warnings]
    items += [tag("li", finding.text) for finding in check.notes]
    return card("About this level", tag("ul", items), wide=True) if items else None


def _sweep_sections(report: Report, maps: MapRenderer) -> Iterator[Child]:
    side = report.results[0].focus_side
    yield warnings_card(tables.sweep_warnings(report))
    if len(report.axes) == 2:
        wins, lasts = tables.sweep_grids(report)
        grid = table_html(wins)
        for cell, result in zip((td for td in grid.iter("td") if not td.get("class")), report.results, strict=True):
            cell.attrib |= {"class": f"shade {side}", "style": f"--share:{55 * result.tally.rate(side):.0f}%"}
        wide = len(report.axes[1].values) > 3
        yield card(wins.title, grid, wide=wide)
        yield card(lasts.title, table_html(lasts), wide=wide)
    listing = table_html(tables.sweep_list(report))
    marks = [
        tag("th"),
        *(tag("td", whisker(each.tally, side) if each.tally.battles else None) for each in report.results),
    ]
    for row, mark in zip(list(listing.iter("tr")), marks, strict=True):
        row.insert(len(report.axes) + 1, mark)
    yield tag("h2", f"The chance that {side} still stands")
    yield tag("div.families.wide", _sweep_charts(report))
    yield tag("h2", "Cell by cell")
    yield card(tables.fixed_line(report), listing, note=tables.sweep_legend(report), wide=True)
    for number, result in enumerate(report.results):
        rate = tables.rate_text(result.tally.wins(side), result.tally.battles)
        summary = tag("summary", result.cell.label, tag("span", f"{side} wins {rate}"))
        details = tag("details", summary, tag("div.cards", _batch_cards(report, result, maps)))
        if not number:
            details.set("open", "")
        yield details


def _sweep_charts(report: Report) -> Iterator[Element]:
    """A chart for each value of the second axis, all on one scale, with a curve for each value of the first."""
    rounds = max(1, *(result.tally.rounds_by(1) for result in report.results))
    first, *second = report.axes
    for column in zip(*report.rows(), strict=True):
        title = (
            f"{second[0].name} {value_text(column[0].cell.values[second[0].name])}" if second else f"By {first.name}"
        )
        for start in range(0, len(column), _CURVES_PER_CHART):
            yield _curves_card(title, first.name, column[start : start + _CURVES_PER_CHART], rounds)


def _curves_card(title: str, axis: str, results: Sequence[BatchResult], rounds: int) -> Element:
    curves = [
        _curve(result, f"{axis} {value_text(result.cell.values[axis])}", f"series{number}", result.focus_side)
        for number, result in enumerate(results)
    ]
    key = legend(((curve.style, curve.label) for curve in curves), "stroke")
    return card(title, standing_chart(curves, rounds), key)
