"""Danger in words and pictures, alike on the panel, the chips and the line under the board."""

from pygame import Rect

from game.modes.battle.reading import Reading
from game.odds.outlook import Danger
from game.rules.level import OTHER
from game.text.chances import percent
from game.text.numbers import listed
from game.ui.board import badges
from game.ui.widgets import Run, Ui, cut_left, inset, theme

WORST_CASE = (
    "This foe gives nothing away, so each figure is the worst case: every foe who can aims at this fighter, with the "
    "order most likely to bring a fall. They cannot all do so to everybody at once."
)
_GRAVE = 0.1  # a chance to fall from which its tag is bright
_FOES_NAMED = 3


def wounds_text(wounds: float) -> str:
    """Only none at all is called 0."""
    return "0" if not wounds else "<0.1" if wounds < 0.05 else f"{wounds:.1f}"


def health_text(wounds: float) -> str:
    return f"{wounds_text(wounds)} health"


def why_unhurt(reading: Reading, fighter: str) -> str:
    """Why those who eye him can do him no harm."""
    causes: dict[str, list[str]] = {}
    for foe in reading.outlook.danger(fighter).foes:
        pair = reading.view.engagements[foe][fighter]
        cause = "on harmless orders" if pair.footing.can_attack else "out of range"
        cause = cause if pair.roll.ready else "not ready"
        causes.setdefault(cause, []).append(reading.names[foe])
    parts = [
        f"{listed(names, most=3) if len(causes) == 1 else len(names)} {'is' if len(names) == 1 else 'are'} {cause}"
        for cause, names in causes.items()
    ]
    if parts[1:]:
        return f"Of the foes, {listed(parts)}."
    return f"{parts[0]} to wound." if "not ready" in causes else f"{parts[0]}."


def fall_text(reading: Reading, danger: Danger) -> str:
    chance = percent(danger.falls)
    return f"≤{chance.lstrip('<').replace('>99', '100')}" if reading.outlook.worst_case else chance


def fall_style(danger: Danger) -> badges.TagStyle:
    return "danger" if danger.falls >= _GRAVE else "slight"


def fall_tag(ui: Ui, room: Rect, reading: Reading, danger: Danger, height: int) -> None:
    """The skull and the chance to fall, cut off the left of `room`."""
    image = badges.tag("marks/skull", fall_text(reading, danger), fall_style(danger), round(height * ui.scale)).image
    ui.image(image, cut_left(room, image.width / ui.scale + 1, 6))


def attackers(reading: Reading, danger: Danger, most: int = _FOES_NAMED) -> list[Run]:
    """`Ranulf (Strike 80%), Sibyl (Dirty trick 70%) and 2 more`, the most harmful first, and none harmless."""
    runs, colour = [], theme.SIDES[OTHER[reading.plan.side]]
    foes = [foe for foe, harm in zip(danger.foes, danger.harms, strict=True) if harm]
    for foe in foes[:most]:
        runs += [Run(", ", theme.MUTED), Run(reading.names[foe], colour, True)]
        if habit := reading.habit_text(foe):
            runs.append(Run(f" ({habit})"))
    if unnamed := len(foes[most:]):
        runs.append(Run(f" and {unnamed} more", theme.MUTED))
    return runs[1:]


def draw_headline(ui: Ui, rect: Rect, reading: Reading, otherwise: str) -> None:
    """Who is most in danger, from whom, and what they will likely do."""
    worst_case, line = reading.outlook.worst_case, inset(rect, 12, 0)
    fighter, danger = next(iter(reading.dangers.items()), (None, None))
    if fighter is None or danger is None:
        ui.label(line, otherwise, 14, theme.MUTED, terms=False)
        return
    ui.fill(rect, theme.mix(theme.INK, theme.RED, 0.2 if danger.falls else 0.06))
    lead = [
        Run("At worst, most in danger:  " if worst_case else "Most in danger:  ", theme.MUTED),
        Run(reading.names[fighter], theme.mix(theme.SIDES[reading.plan.side], theme.WHITE, 0.25), True),
    ]
    cut_left(line, ui.label(cut_left(line.copy(), 340), lead, 16, terms=False).w, 8)
    if danger.falls:
        fall_tag(ui, line, reading, danger, 22)
    risk = "to fall, from " if danger.falls else f"cannot fall, but loses about {health_text(danger.wounds)} to "
    texts = ([Run(risk, theme.MUTED), *attackers(reading, danger, most)] for most in range(_FOES_NAMED, 0, -1))
    text = next((text for text in texts if ui.text_width(text, 15) <= line.w), attackers(reading, danger, 1))
    ui.label(line, text, 15, terms=False, tip=WORST_CASE if worst_case else None)
