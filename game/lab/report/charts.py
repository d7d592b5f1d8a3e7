"""A report's charts as SVG. The colours are in `assets/report.css`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element

from game.lab.report.markup import Child, tag
from game.lab.report.tables import round_step
from game.lab.stats import Tally, interval
from game.rules.level import Side
from game.text.chances import percent

_WIDTH, _HEIGHT = 520, 260
_LEFT, _RIGHT, _TOP, _BOTTOM = 44, 508, 12, 218
_MOST_BARS = 80
_OUTCOMES: tuple[Side | None, ...] = ("red", None, "blue")


class Curve(NamedTuple):
    label: str
    style: str  # a class of the style sheet
    chances: Sequence[float]  # after round 1, 2, 3...
    battles: int
    limit: int


def _x(share: float) -> float:
    return _LEFT + share * (_RIGHT - _LEFT)


def _y(share: float) -> float:
    return _BOTTOM - share * (_BOTTOM - _TOP)


def _frame(label: str, rounds: int, top: int, *marks: Child) -> Element:
    """Rounds along the bottom, and per cent up the side as far as `top`."""
    parts = []
    for per_cent in range(0, top + 1, 25 if top == 100 else round_step(top, 5)):
        y = _y(per_cent / top)
        parts += [
            tag("line.rule" if per_cent else "line.axis", x1=_LEFT, x2=_RIGHT, y1=y, y2=y),
            tag("text", f"{per_cent}%", x=_LEFT - 7, y=y + 4, text_anchor="end"),
        ]
    for round_ in range(0, rounds + 1, round_step(rounds, 10)):
        x = _x(round_ / rounds)
        parts += [
            tag("line.axis", x1=x, x2=x, y1=_BOTTOM, y2=_BOTTOM + 4),
            tag("text", str(round_), x=x, y=_BOTTOM + 18, text_anchor="middle"),
        ]
    parts.append(tag("text", "Round", x=_x(0.5), y=_HEIGHT - 6, text_anchor="middle"))
    return tag("svg.chart", parts, marks, viewBox=f"0 0 {_WIDTH} {_HEIGHT}", role="img", aria_label=label)


def standing_chart(curves: Sequence[Curve], rounds: int) -> Element:
    """Each curve with its 95% band, as far as that round."""

    def points(chances: Sequence[float]) -> list[str]:
        return [f"{_x(round_ / rounds):.1f},{_y(chance):.1f}" for round_, chance in enumerate((1, *chances))]

    def draw(curve: Curve) -> Iterator[Element]:
        chances = [*curve.chances, *[curve.chances[-1]] * (min(rounds, curve.limit) - len(curve.chances))]
        lows, highs = zip(*(interval(round(each * curve.battles), curve.battles) for each in chances), strict=True)
        yield tag("polygon.band", points=" ".join(points(highs) + points(lows)[::-1]))
        yield tag("polyline.curve", tag("title", curve.label), points=" ".join(points(chances)))
        step = round_step(rounds, 10)
        for round_ in range(step, len(chances) + 1, step):
            title = tag("title", f"{curve.label}, round {round_}: {percent(chances[round_ - 1])}")
            yield tag("circle.dot", title, cx=_x(round_ / rounds), cy=_y(chances[round_ - 1]), r=3)

    drawn = (tag(f"g.{curve.style}", draw(curve)) for curve in curves if curve.battles)
    return _frame("The chance of being unbeaten, round by round", rounds, 100, drawn)


def endings_chart(tally: Tally) -> Element:
    """The share of battles that end in each round, by winner."""
    span = round_step(tally.rounds_by(1), _MOST_BARS)
    bars: dict[int, Counter[Side | None]] = {}
    for ending, count in sorted(tally.endings.items(), key=lambda item: item[0].rounds):
        bars.setdefault(-(-ending.rounds // span) * span, Counter())[ending.winner] += count
    rounds = max(bars) + span
    top = min(100, 100 * max(bar.total() for bar in bars.values()) // tally.battles + 1)
    width, scale = (_RIGHT - _LEFT) * span / rounds * 0.84, 100 / top / tally.battles
    marks = []
    for last, bar in bars.items():
        below = 0
        for winner in filter(bar.__contains__, _OUTCOMES):
            when = f"Rounds {last - span + 1} to {last}" if span > 1 else f"Round {last}"
            title = tag("title", f"{when}: {bar[winner]:,} {f'won by {winner}' if winner else 'drawn'}")
            foot, head = _y(below * scale), _y((below := below + bar[winner]) * scale)
            x = _x((last - (span - 1) / 2) / rounds) - width / 2
            marks.append(tag(f"rect.bar.{winner or 'draw'}", title, x=x, y=head, width=width, height=foot - head))
    return _frame("When the battles end", rounds, top, marks)


def outcome_bar(tally: Tally) -> Element:
    """Red's wins, the draws and blue's wins, side by side."""
    parts = (
        tag(
            f"span.{winner or 'draw'}",
            f"{(winner or 'drawn').capitalize()} {percent(tally.rate(winner))}" if tally.rate(winner) > 0.1 else None,
            style=f"flex:{tally.wins(winner)}",
        )
        for winner in _OUTCOMES
        if tally.wins(winner)
    )
    return tag("div.split", parts)


def whisker(tally: Tally, side: Side) -> Element:
    """A win rate and its interval, on a scale from 0 to 100%."""
    low, high = (6 + 148 * share for share in tally.interval(side))
    return tag(
        f"svg.whisker.{side}",
        tag("path.rule", d="M6 8h148M6 3v10M80 3v10M154 3v10"),
        tag("line.spread", x1=low, x2=high, y1=8, y2=8),
        tag("circle.dot", cx=6 + 148 * tally.rate(side), cy=8, r=4),
        viewBox="0 0 160 16",
        aria_hidden="true",
    )
