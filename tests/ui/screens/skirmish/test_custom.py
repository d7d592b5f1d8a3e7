"""The custom skirmish screen, through real events."""

from game.files import fighters, levels
from game.files.fighters import NamedKit
from game.rules.kit import Kit
from game.rules.ruleset import Options
from game.rules.skills import Skill
from game.ui.parts.level_picker import LevelChoice
from game.ui.screens.battle.scene import BattleScene
from game.ui.screens.skirmish.custom import CustomSkirmishScene
from tests.ui.driver import Driver
from tests.ui.screens.duel.playing import SlowSolver

WAT = NamedKit(Kit("mace", shield=True, armour=1, skills=(Skill("mace", 2, attack=1),)), "Wat")


def test_a_custom_skirmish_on_a_generated_map():
    fighters.create(WAT)
    d = Driver(CustomSkirmishScene, workers=SlowSolver())
    first = d.scene.level.map
    d.click("seed")
    d.press("ctrl+a")
    d.type("4x2")
    d.press("enter")
    assert d.scene.level.name == "Ruin 42" and d.scene.level.map != first
    for _ in range(3):
        d.click("remove blue 0")
    d.click("Fight")
    assert d.sees("each side needs a fighter") and isinstance(d.scene, CustomSkirmishScene)
    for side, tab, card in (("blue", "Beasts", "Wolf"), ("red", "Your fighters", "Wat")):
        d.click(f"add {side}")
        d.click(tab)
        d.click(card)
    for control in ("blue 0:+", "Reach", "d10", "side:Blue", "Recruit", "Save as level"):
        d.click(control)
    d.click("Fight")
    assert isinstance(d.scene, BattleScene)
    level = d.scene.session.level
    assert d.scene.session.players == {"blue": "human", "red": "recruit"}
    assert level.rules.options == Options(reach=False, speed_die=10)
    assert [fighter.kit.weapon for fighter in level.fighters if fighter.side == "blue"] == ["teeth"] * 2
    assert (level.roster["r5"].name, level.roster["r5"].kit) == ("Wat", WAT.kit)
    assert levels.load(levels.own()[0]) == level


def test_a_group_of_the_foe_can_be_given_a_temper():
    d = Driver(CustomSkirmishScene, workers=SlowSolver())
    d.click("blue 0 temper")
    d.click("Sly")
    assert [man.temper for man in d.scene.level.fighters] == [None] * 4 + ["sly", "sly", None, None]


def test_a_custom_skirmish_on_a_level_keeps_its_objective():
    d = Driver(CustomSkirmishScene, workers=SlowSolver())
    d.click("A level")
    base = d.scene.skirmish.base
    assert d.scene.level.map == base.map and d.scene.level.defender == base.defender and d.audit() == []
    d.click("Use its own bands")
    assert d.scene.level == base


def test_a_long_briefing_is_shown_whole():
    d = Driver(CustomSkirmishScene)
    d.scene.picker.choices = [LevelChoice(level := levels.load("rearguard"))]
    d.click("A level")
    assert len(level.briefing) > 200 and d.sees(level.briefing) and d.audit() == []
