"""The band: each member's face, deeds, injuries and traits, what he can learn, and the dead."""

from functools import partial

from pygame import Rect

from game.files.progress import Member, Progress
from game.modes.campaign import injuries, training
from game.rules.items import items_of
from game.rules.modifiers import INJURIES, TRAITS
from game.text.campaign import effect_text
from game.text.kits import kit_name
from game.text.numbers import listed, plural
from game.ui.screens.campaign import keys, words
from game.ui.screens.campaign.facts import items_row, text_row
from game.ui.screens.campaign.growth import Growth
from game.ui.screens.campaign.page import CampaignPage, Subpage, stepped
from game.ui.widgets import Run, Ui, centred, cut_bottom, cut_left, cut_right, cut_top, inset, theme

REST_TIP = "Everyone’s oldest injury heals. The delay cuts the coming battle’s pay to a third."


def news_of(progress: Progress, member: Member) -> Run | None:
    """What waits to be done for him, if anything."""
    if training.traits_offered(progress, member):
        return Run("May choose a trait", theme.GOLD, True)
    return Run("Can learn", theme.GOLD) if training.can_train(member) else None


class BandScene(Subpage):
    def __init__(self, parent: CampaignPage) -> None:
        super().__init__(parent)
        self.growth, progress = Growth(self), self.progress
        ranks = [(bool(training.traits_offered(progress, each)), training.can_train(each)) for each in progress.band]
        self.index = ranks.index(max(ranks)) if ranks else 0

    def draw_page(self, ui: Ui, progress: Progress) -> None:
        body, members = self.frame(ui, self.campaign.band_name), (*progress.band, *progress.dead)
        left, foot = cut_left(body, 316, 14), cut_bottom(body, 52, 10)
        height, draw = max(72, min(104, (left.h - 8) // len(members))), partial(self._draw_row, ui, progress)
        picked, _ = ui.listbox(left, "band", members, self.index, lambda each: each.name, row_height=height, draw=draw)
        self.index = stepped(ui, picked or 0, len(members))
        member, room = members[self.index], ui.panel(body, pad=14)
        self._draw_member(ui, cut_top(room, 226, 10), member)
        if member.died_at:
            ui.label(room, words.death(self.campaign, member), 26, theme.MUTED, title=True, align="centre", terms=False)
        elif self.run.chapter:
            self.growth.draw(ui, room, progress, member)
        if ui.button(cut_right(foot, 170, 10), "Done", key=keys.GO_ON, primary=True, size=20, autofocus=True):
            self.back()
        self.undo_button(ui, cut_right(foot, 130, 16))
        cost, needless = words.rest_cost(self.campaign, progress), not injuries.is_anyone_hurt(progress)
        place = cut_left(foot, 290, 16)
        if ui.button(place, "Rest the band", key=keys.REST, caption=cost, disabled=needless, tip=REST_TIP):
            self.change(injuries.rest_band(progress))
        practice, colour = f"{plural(progress.practice, 'point')} of practice", theme.GOLD
        tip = "The band earns one with each victory. It goes to whoever next learns a step and is short of points."
        ui.chip(centred(foot, 190, 30), practice, colour if progress.practice else theme.FAINT, tip)

    def _draw_row(self, ui: Ui, progress: Progress, row: Rect, member: Member, selected: bool) -> None:
        row = inset(row, 8, 4)
        self.draw_face(ui, cut_left(row, row.h, 10), member)
        if member.died_at:
            lines = [Run(words.death(self.campaign, member), theme.FAINT)]
        else:
            hurt = Run(listed([INJURIES[each].name for each in member.injuries]), theme.BAD)
            lines = [hurt if member.injuries else Run(kit_name(member.kit), theme.MUTED)]
            lines += filter(None, [news_of(progress, member)])
        row = centred(row, row.w, 25 + 18 * len(lines))
        ui.label(
            cut_top(row, 25), member.name, 19, theme.MUTED if member.died_at else theme.TEXT, bold=True, terms=False
        )
        for line in lines:
            ui.label(cut_top(row, 18), line, 14, terms=False)

    def _draw_member(self, ui: Ui, room: Rect, member: Member) -> None:
        self.draw_face(ui, cut_left(room, room.h, 18), member)
        head = cut_top(room, 38, 2)
        if not member.died_at:
            health = member.fighting_kit.health
            colour = theme.BAD if health < member.kit.health else theme.TEXT
            ui.label(cut_right(head, 110, 8), f"Health {health}", 18, colour, bold=True, align="right", terms=False)
        ui.label(head, member.name, 32, theme.GOLD, title=True, terms=False)
        with ui.scroll(room, f"about {member.name}") as inner:
            if about := self.about(member.name):
                cut_top(inner, ui.paragraph(inner, about, 15, theme.MUTED, terms=False), 8)
            text_row(ui, inner, "Deeds", words.record(member.deeds))
            for label, table, held, colour in (
                ("Injuries", INJURIES, () if member.died_at else member.injuries, theme.BAD),
                ("Traits", TRAITS, member.traits, theme.GOOD),
            ):
                runs = [(Run(table[id_].name, colour, True), Run(f" ({effect_text(table[id_])})   ")) for id_ in held]
                if runs:
                    text_row(ui, inner, label, [run for pair in runs for run in pair])
            if member.died_at:
                return
            if not member.traits and (to_go := training.TRAIT_VICTORIES[0] - member.deeds.victories) > 0:
                text_row(
                    ui,
                    inner,
                    "Traits",
                    Run(f"The first comes after {plural(to_go, 'more victory', 'more victories')}.", theme.MUTED),
                )
            items_row(ui, inner, "Carries", items_of(member.kit))
