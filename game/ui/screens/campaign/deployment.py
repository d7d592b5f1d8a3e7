"""The screen before a battle, where the band is armed and placed on the map."""

from collections.abc import Callable

from pygame import Rect

from game.files.fighters import NamedKit
from game.files.progress import Progress
from game.modes.campaign import deployment, training
from game.modes.campaign.definition import BAND, FOE, Chapter, load_campaign
from game.modes.campaign.run import CampaignRun
from game.modes.campaign.training import RULES
from game.rules.level import Level
from game.rules.notation import weapon_name
from game.rules.secrecy import known_level
from game.rules.terrain import Tile
from game.text.goals import goal_of
from game.text.kits import extras
from game.text.names import names_of
from game.ui.board import marks
from game.ui.board.faces import face_of
from game.ui.board.view import BoardView
from game.ui.parts.kit_cards import kit_tip, portrait
from game.ui.screens.battle import keys
from game.ui.screens.battle.board_frame import ground_key
from game.ui.screens.campaign import words
from game.ui.screens.campaign.weapon_picker import WeaponPicker, foe_tip
from game.ui.shell.app import App
from game.ui.shell.scene import Scene
from game.ui.widgets import Run, Ui, centred, columns, cut_bottom, cut_left, cut_right, cut_top, inset, theme


class DeploymentScene(Scene):
    def __init__(self, app: App, campaign: CampaignRun, chapter: Chapter, on_fight: Callable[[], object]) -> None:
        super().__init__(app)
        self.campaign, self.chapter, self.on_fight = campaign, chapter, on_fight
        self.names = list(deployment.level_fighters(campaign.progress, chapter))
        self.chosen = self.names[0]
        self.weapon_picker = WeaponPicker(app, chapter)
        self.board = BoardView()
        self.board.badges, self.board.bold_ground = False, True
        self._level_cache = campaign.progress, deployment.battle_level(campaign.progress, chapter)

    @property
    def level(self) -> Level:
        """The chapter's level with the band's current kits and positions."""
        if (progress := self.campaign.progress) is not self._level_cache[0]:
            self._level_cache = progress, deployment.battle_level(progress, self.chapter)
        return self._level_cache[1]

    def advise(self, opening: str = "") -> None:
        def follow() -> None:
            self.campaign.commit(deployment.as_advised(self.campaign.progress, self.chapter))

        text = f"{opening}\n\n“{self.chapter.advice}”".strip()
        title = f"{load_campaign().band[0].name}’s advice"
        self.app.ask(title, text, [("I will arm them", None), ("Arm as advised", follow)])

    def update(self, dt: float) -> None:
        self.weapon_picker.answers.sweep()
        words.toast_error(self.app, self.campaign)
        if self.campaign.chapter is not self.chapter:  # the campaign was advanced in another window
            self.app.pop()

    def leave(self) -> None:
        self.weapon_picker.answers.close()

    def draw(self, ui: Ui) -> None:
        body = ui.page(self.level.name, Run(self.chapter.question))
        side, progress = cut_right(body, 452, 14), self.campaign.progress
        buttons = cut_bottom(side, 52, 10)
        self._draw_goal(ui, cut_top(body, 24, 6))
        self._draw_band(ui, cut_bottom(body, 70, 8), progress)
        foot = cut_bottom(body, 34, 8)
        ground_key(ui, cut_right(foot, 370, 12))
        how = "Pick a fighter, then a lit tile. The arrow keys move one too."
        ui.label(foot, how, 14, theme.MUTED, terms=False)
        self._draw_board(ui, body)
        member = self.campaign.progress.member(self.chosen)
        if (armed := self.weapon_picker.draw(ui, ui.panel(side, pad=12), member)) != member:
            self.campaign.commit(training.with_member(self.campaign.progress, armed))
        if ui.button(cut_left(buttons, 104, 8), "Briefing"):
            self.app.message(self.level.name, f"{self.level.briefing}\n\n{words.opposition(self.chapter)}")
        if ui.button(cut_left(buttons, 104, 8), "Advice", key=keys.HINT, tip="What the sergeant would do here."):
            self.advise()
        if ui.button(buttons, "Fight", key=keys.FIGHT, primary=True, size=24):
            self.app.pop()
            self.on_fight()
        if self.board.busy:
            ui.animate()

    def _draw_goal(self, ui: Ui, row: Rect) -> None:
        level = self.level
        limit = "Last that long and you win." if level.defender == BAND else "Then you lose."
        goal = Run(f"{goal_of(level, BAND, names_of(level))}.", bold=True)
        clock = Run(f"   {level.last_round} rounds at most. {limit}" if level.objective else "", theme.MUTED)
        ui.label(row, [goal, clock], terms=False)

    def _draw_band(self, ui: Ui, row: Rect, progress: Progress) -> None:
        step = ui.pressed(keys.NEXT_FIGHTER) - ui.pressed(keys.LAST_FIGHTER)
        self.chosen = self.names[(self.names.index(self.chosen) + step) % len(self.names)]
        for name, card in zip(self.names, columns(row, len(self.names), 6), strict=True):
            kit, pointer = progress.member(name).kit, ui.area(card, name, True, label=name, kind="button")
            if ui.activated(pointer):
                self.chosen = name
                ui.play("select")
            ui.button_face(card, pointer, selected=name == self.chosen)
            kit_tip(ui, card, RULES, NamedKit(kit, name), pointer.id)
            inside = inset(card, 3, 6)
            portrait(ui, cut_left(inside, 56, 2), RULES, kit, face=face_of(name))
            ui.label(cut_top(inside, 22), name, bold=True, terms=False)
            ui.label(cut_top(inside, 18), weapon_name(kit.weapon), 13, terms=False)
            beside = filter(None, ("shield" if kit.shield else "", weapon_name(kit.second or "").lower()))
            ui.label(inside, ", ".join(beside), 12, theme.MUTED, terms=False, tip=extras(kit) or None)

    def _draw_board(self, ui: Ui, rect: Rect) -> None:
        board, zone, pointer = self.board, self.chapter.zone, ui.area(rect, "board", True)
        known = known_level(self.level)
        board.show(known)
        board.text_scale = ui.scale
        board.camera.place(ui.px(rect))
        tile = board.camera.tile_at(ui.input.mouse_px) if pointer.hovered else None
        under = next((fighter for fighter in known.fighters if fighter.at == tile), None)
        if pointer.pressed and pointer.button == 1 and under and under.side == FOE:
            self.weapon_picker.foe = under.kit
            ui.play("select")
        elif pointer.pressed and pointer.button == 1 and under and under.name in self.names:
            self.chosen = under.name
            ui.play("select")
        elif pointer.released and pointer.button == 1 and tile and (tile in zone or not under):
            self._place(ui, tile)
        for key, way in keys.WAYS.items():
            if ui.pressed(key, repeat=True):
                self._place(ui, deployment.step_from(self.campaign.progress, self.chapter, self.chosen, way))
        level = known_level(self.level)
        roster, target = level.roster.items(), self.weapon_picker.foe
        id_, fighter = next((id_, each) for id_, each in roster if each.side == BAND and each.name == self.chosen)
        shown: list[marks.Mark] = [marks.Tint(zone, (255, 255, 255, 44)), marks.Outline(zone), marks.Selected(id_)]
        shown += [marks.Target(id_) for id_, foe in roster if foe.side == FOE and foe.kit == target]
        if tile in zone and tile and not under:
            shown.append(marks.Ghost(fighter.kit, BAND, tile))
        board.show(level)
        board.draw(ui.surface, ui.px(rect), shown)
        ui.box(rect, None, theme.WHITE if pointer.focused else theme.LINE, 0)
        if under and not pointer.held:
            spot = centred(Rect(ui.units(board.camera.centre_of(under.at)), (0, 0)), 44, 44)
            ui.tip(spot, foe_tip(level.rules, under.kit), under.name or weapon_name(under.kit.weapon), pointer.id)

    def _place(self, ui: Ui, tile: Tile) -> None:
        progress = self.campaign.progress
        if tile not in self.chapter.zone:
            ui.play("refuse")
        elif tile != deployment.places(progress, self.chapter)[self.chosen]:
            self.campaign.commit(deployment.placed(progress, self.chapter, self.chosen, tile))
            ui.play("step")
