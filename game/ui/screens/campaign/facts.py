"""What the scouts know of a battle ahead, as labelled rows that are cut off the top of a rectangle."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from pygame import Rect

from game.files.progress import Progress
from game.modes.campaign import advice, market, road, scouting
from game.modes.campaign.definition import Campaign, Chapter, Stop
from game.rules.level import Level
from game.text.campaign import items_text
from game.text.kits import kit_name
from game.text.numbers import listed
from game.text.tempers import HABITS
from game.ui.board import pictures
from game.ui.screens.campaign import words
from game.ui.screens.campaign.items import CHIP, item_chips
from game.ui.widgets import Run, Text, Ui, cut_left, cut_top, theme

_LABEL, _SIZE, _GAP = 66, 15, 7
SHARES_TIP = "Each ground’s share of the fighting here, in a few trial battles. Where you stand can change it."


def text_row(ui: Ui, room: Rect, label: str, text: Text) -> None:
    cut_top(room, ui.paragraph(_labelled(ui, room, label, ui.line_height(_SIZE)), text, _SIZE, terms=False), _GAP)


def items_row(ui: Ui, room: Rect, label: str, items: Sequence[str], colour: theme.Colour = theme.TEXT) -> None:
    """Nothing, if there are no items."""
    if items:
        cut_top(room, item_chips(ui, _labelled(ui, room, label, CHIP), items, colour), _GAP)


def _labelled(ui: Ui, room: Rect, label: str, height: int) -> Rect:
    rest = room.copy()
    ui.label(cut_top(cut_left(rest, _LABEL, 4), height), label.upper(), 12, theme.FAINT, bold=True, terms=False)
    return rest


def ground_bar(ui: Ui, rect: Rect, shares: scouting.Shares | None) -> None:
    """The grounds side by side, each as wide as its share."""
    ui.box(rect, theme.SUNKEN, theme.LINE, 0)
    ui.tip(rect, SHARES_TIP)
    if not shares or not any(share for _, share in shares):
        text = "No fighting in the trials" if shares else "Surveying the ground…"
        ui.label(rect, text, 13, theme.FAINT, align="centre", terms=False)
        return
    left = rect.copy()
    for ground, share in shares:
        part, name = cut_left(left, round(share * rect.w)), ground.capitalize()
        ui.fill(part, theme.mix(theme.GROUNDS[ground], theme.INK, 0.62))
        texts = f"{name} ground {share:.0%}", f"{name} {share:.0%}", name
        if text := next((each for each in texts if ui.text_width(each, 13, True) + 4 <= part.w), ""):
            ui.label(part, text, 13, bold=True, align="centre", terms=False)


@dataclass(frozen=True)
class Facts:
    campaign: Campaign
    progress: Progress
    chapter: Chapter

    @cached_property
    def level(self) -> Level:
        return scouting.scouted_level(self.progress, self.chapter)

    def picture(self, ui: Ui, rect: Rect) -> None:
        ui.image(pictures.thumbnail(self.level, ui.px(rect).size), rect)

    def goal(self, ui: Ui, room: Rect) -> None:
        text_row(ui, room, "Goal", words.goal(self.level))

    def pay(self, ui: Ui, room: Rect) -> None:
        """The pay and the bonus."""
        chapter = self.chapter
        next_ = chapter in road.ways(self.campaign, self.progress)
        pay = road.pay_for(self.progress, chapter) if next_ else chapter.pay
        if chapter.pay:
            text_row(ui, room, "Pay", words.pay(chapter, pay))
        if chapter.bonuses:
            text_row(ui, room, "Bonus", words.bonus(self.progress, chapter))

    def rewards(self, ui: Ui, room: Rect) -> None:
        """What a victory brings beside money."""
        items_row(ui, room, "Gives", self.chapter.gives)
        if stop := self.chapter.stop:
            text_row(ui, room, "Then", [Run(stop.name, bold=True), Run(self._services(stop))])
        items_row(ui, room, "Spoils", scouting.likely_spoils(self.level) if self.chapter.next else ())

    def foes(self, ui: Ui, room: Rect) -> None:
        """The named enemies by face, and the rest by their arms."""
        foes = scouting.known_foes(self.level)
        named = [id_ for id_, man in foes.items() if man.name in self.campaign.enemies]
        kits = Counter(words.foe_kind(self.level, man) for id_, man in foes.items() if id_ not in named)
        rest = "; ".join(f"{count} × {name}" if count > 1 else name for name, count in kits.items())
        led = Run(f"{len(foes)} known", bold=True)
        text_row(
            ui,
            room,
            "Foes",
            [led, Run(f": {rest}." if rest else "."), Run(f" A {self.chapter.opponent} leads them.", theme.MUTED)],
        )
        for id_ in named:
            man, row = foes[id_], cut_top(room, 42, _GAP)
            cut_left(row, _LABEL, 4)
            ui.tip(
                row, f"{self.campaign.people[man.name].about}\n{HABITS[self.level.temper_of(id_)]}".strip(), man.name
            )
            face = cut_left(row, row.h, 8)
            ui.image(pictures.portrait(self.level, id_, ui.px(face).w), face)
            ui.label(cut_top(row, 22), man.name, colour=theme.BLUE, bold=True, terms=False)
            temper = self.level.temper_of(id_).replace("none", "")
            details = ", ".join(filter(None, (kit_name(man.kit), f"health {man.kit.health}", temper)))
            ui.label(row, details, 13, theme.MUTED, terms=False)

    def wanted(self, ui: Ui, room: Rect) -> None:
        items_row(ui, room, "Advised", list(advice.advised_items(self.chapter).elements()))

    def lacking(self, ui: Ui, room: Rect) -> None:
        if items := advice.lacking(self.progress, self.chapter):
            items_row(ui, room, "You lack", items, theme.WARN)
        else:
            text_row(ui, room, "Arms", Run("The band owns all that is advised.", theme.GOOD))

    def _services(self, stop: Stop) -> str:
        hands = [hand.member.name for hand in market.for_hire(self.campaign, self.progress, stop)]
        parts = stop.sells and f"sells {items_text(stop.sells)}", stop.surgeon and "a surgeon"
        services = [part for part in (*parts, hands and f"{listed(hands)} for hire") if part]
        return f": {'; '.join(services)}." if services else ""


class FactsCache:
    """The facts of each battle, kept until the progress changes."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._known: dict[str, Facts] = {}

    def of(self, progress: Progress, chapter: Chapter) -> Facts:
        if chapter.id not in self._known or self._known[chapter.id].progress is not progress:
            self._known[chapter.id] = Facts(self._campaign, progress, chapter)
        return self._known[chapter.id]
