"""A stop: buying, selling, the surgeon and hands for hire."""

from pygame import Rect

from game.files.progress import Member, Progress
from game.modes.campaign import armoury, market, training
from game.modes.campaign.definition import Hand, Stop
from game.rules.items import price_of
from game.rules.modifiers import INJURIES
from game.rules.notation import weapon_name
from game.text.campaign import counted, effect_text, item_facts, shillings
from game.text.kits import kit_name
from game.text.numbers import listed
from game.ui.screens.campaign import keys, words
from game.ui.screens.campaign.items import item_icon
from game.ui.screens.campaign.page import CampaignPage, Subpage
from game.ui.screens.campaign.scouting import ScoutingScene
from game.ui.widgets import Run, Text, Ui, centred, columns, cut_bottom, cut_left, cut_right, cut_top, inset, theme

_ROW = 70


class StopScene(Subpage):
    """A row stays when its deal is done, so that neither the focus nor a second click moves on to another."""

    def __init__(self, parent: CampaignPage, stop: Stop) -> None:
        super().__init__(parent)
        self.stop, self.hands = stop, market.for_hire(self.campaign, self.progress, stop)

    def draw_page(self, ui: Ui, progress: Progress) -> None:
        body = self.frame(ui, self.stop.name, Run("The band can come back until it wins its next battle."))
        foot = cut_bottom(body, 52, 12)
        wares, spare, *people = columns(body, 3 if self.stop.surgeon or self.hands else 2, 12)
        with ui.scroll(ui.panel(wares, "For sale", pad=12), "wares") as inner:
            for item in dict.fromkeys(self.stop.sells):
                self._draw_ware(ui, inner, progress, item)
            _note(ui, inner, "" if self.stop.sells else "Nothing is sold here.")
        with ui.scroll(ui.panel(spare, "The band’s spare arms", pad=12), "spare") as inner:
            for item in dict.fromkeys((*self.first.spare, *progress.bought, *progress.spare)):
                self._draw_spare(ui, inner, progress, item)
            _note(ui, inner, "Only what nobody carries can be sold, for a third of its price.")
        for column in people:
            with ui.scroll(ui.panel(column, pad=12), "people") as inner:
                self._draw_people(ui, inner, progress)
        if ui.button(cut_right(foot, 170, 10), "Done", key=keys.GO_ON, primary=True, size=20, autofocus=True):
            self.back()
        self.undo_button(ui, cut_right(foot, 130, 16))
        chapter = self.run.chapter
        if chapter and ui.button(cut_left(foot, 190), "Scout ahead", key=keys.SCOUT, icon="campaign/scout"):
            self.app.push(ScoutingScene(self, chapter))

    def _draw_ware(self, ui: Ui, room: Rect, progress: Progress, item: str) -> None:
        left, owned = market.in_stock(progress, self.stop).count(item), armoury.owned(progress)[item]
        title = [Run(counted(item, left), bold=True), Run(f"   own {owned}" if owned else "", theme.MUTED)]
        why = words.why_it_matters(self.campaign, progress, item)
        icon, place = _row(ui, room, title, item_facts(item), why, lit=bool(left) and why.bold)
        item_icon(ui, icon, item)
        if _pay_button(ui, place, progress, "Buy" if left else "Sold out", f"buy {item}", price_of(item), not left):
            self.change(market.buy(progress, self.stop, item))

    def _draw_spare(self, ui: Ui, room: Rect, progress: Progress, item: str) -> None:
        count = progress.spare.count(item)
        without = market.sell(progress, item) if count else progress
        why = words.why_it_matters(self.campaign, without, item, "Keep for")
        icon, place = _row(ui, room, Run(counted(item, count), bold=True), item_facts(item), why)
        item_icon(ui, icon, item)
        price = f"+{shillings(market.sale_price(item))}" if count else ""
        if ui.button(place, "Sell" if count else "Sold", id=f"sell {item}", caption=price, disabled=not count):
            self.change(without)

    def _draw_people(self, ui: Ui, room: Rect, progress: Progress) -> None:
        if self.stop.surgeon:
            ui.heading(cut_top(room, 20, 6), "The surgeon")
            cases = [(member.name, injury) for member in self.first.band for injury in member.injuries]
            for name, injury in cases:
                self._draw_case(ui, room, progress, progress.member(name), injury)
            _note(ui, room, "" if cases else "Nobody needs him.")
        if self.hands:
            ui.heading(cut_top(room, 20, 6), "For hire")
        for hand in self.hands:
            self._draw_hand(ui, room, progress, hand)

    def _draw_case(self, ui: Ui, room: Rect, progress: Progress, member: Member, injury: str) -> None:
        healed, modifier = injury not in member.injuries, INJURIES[injury]
        name = Run(modifier.name, theme.FAINT if healed else theme.BAD, True)
        face, place = _row(ui, room, Run(member.name, bold=True), effect_text(modifier), name)
        self.draw_face(ui, face, member)
        label, id_ = "Healed" if healed else "Treat", f"treat {member.name} {injury}"
        if _pay_button(ui, place, progress, label, id_, market.SURGEON_PRICE, healed):
            self.change(market.treat(progress, self.stop, member.name, injury))

    def _draw_hand(self, ui: Ui, room: Rect, progress: Progress, hand: Hand) -> None:
        member, hired = hand.member, hand not in market.for_hire(self.campaign, progress, self.stop)
        arms = Run(kit_name(member.kit), theme.TEXT)
        face, place = _row(ui, room, Run(member.name, bold=True), f"Health {member.fighting_kit.health}", arms)
        self.draw_face(ui, face, member)
        if _pay_button(ui, place, progress, "Hired" if hired else "Hire", f"hire {member.name}", hand.price, hired):
            self.change(market.hire(progress, hand))
        weapons = listed([weapon_name(weapon).lower() for weapon in training.known_weapons(member)])
        _note(ui, room, f"{self.about(member.name)} Knows the {weapons}.".strip())


def _row(ui: Ui, room: Rect, title: Text, facts: str, why: Run, lit: bool = False) -> tuple[Rect, Rect]:
    """Cut a deal's row off `room`. Returns the places for its picture and its button."""
    row = cut_top(room, _ROW, 6)
    ui.box(row, theme.SUNKEN, theme.mix(theme.GOLD, theme.INK, 0.5) if lit else None)
    row = inset(row, 6)
    picture, button = centred(cut_left(row, 46, 8), 46, 46), centred(cut_right(row, 88, 6), 88, 48)
    ui.label(cut_top(row, 22), title, terms=False)
    ui.label(cut_top(row, 18), why, 13, terms=False)
    ui.label(row, facts, 12, theme.MUTED, terms=False)
    return picture, button


def _pay_button(ui: Ui, rect: Rect, progress: Progress, label: str, id_: str, price: int, done: bool) -> bool:
    why_not = f"The purse holds only {shillings(progress.purse)}." if price > progress.purse else None
    return ui.button(rect, label, id=id_, caption="" if done else shillings(price), disabled=done or why_not)


def _note(ui: Ui, room: Rect, text: str) -> None:
    if text:
        cut_top(room, ui.paragraph(room, text, 14, theme.MUTED, terms=False), 12)
