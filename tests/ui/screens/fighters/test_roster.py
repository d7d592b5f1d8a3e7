"""The list of fighters and the builder, through real events."""

from game.files import fighters
from game.files.fighters import NamedKit
from game.modes.builder import novice
from game.odds.summary import REFERENCE_FOE, duel_odds
from game.rules.ground import Ground
from game.rules.kit import Kit
from game.rules.skills import Skill
from game.ui.screens.duel.setup import DuelSetupScene
from game.ui.screens.fighters.roster import FightersScene
from tests.drawn import RULES
from tests.ui.driver import Driver
from tests.ui.screens.duel.playing import SlowSolver

WAT = NamedKit(Kit("mace", shield=True, armour=1, skills=(Skill("mace", 2, attack=1),)), "Wat")


def test_a_fighter_is_built_copied_renamed_and_deleted():
    d = Driver(FightersScene, workers=SlowSolver())
    d.click("New fighter")
    d.click("Mace")
    d.type("Wat")
    d.press("enter")
    for control in ("mace speed:+", "mace speed:+", "mace attack:+", "shield:+", "armour:+", "mace parry:+"):
        d.click(control)
    assert d.sees("All points spent") and fighters.saved() == [WAT]
    d.click("Copy")
    d.click("Off-hand")
    d.click("dagger parry:+")
    d.click("Rename")
    d.type("Hob")
    d.press("enter")
    hob, _ = fighters.saved()
    assert (hob.name, hob.kit.off_hand, hob.kit.shield) == ("Hob", "dagger", False) and d.sees("1 point to spend")
    d.click("Delete")
    d.click("Delete")
    assert fighters.saved() == [WAT]


def test_each_purchase_shows_what_it_buys():
    fighters.create(NamedKit(novice("halberd"), "Wat"))
    d = Driver(FightersScene)
    d.step(2)
    before, after = (
        duel_odds(RULES, kit, REFERENCE_FOE, Ground.OPEN).chance
        for kit in (novice("halberd"), Kit("halberd", skills=(Skill("halberd", -2, attack=1),)))
    )
    assert after > before and f"+{100 * (after - before):.1f}" in d.texts() and d.audit() == []


def test_a_damaged_file_is_named_and_the_others_still_fight():
    fighters.create(WAT)
    (fighters.folder() / "broken.json").write_text("{")
    d = Driver(FightersScene, workers=SlowSolver())
    d.click("broken.json")
    assert d.sees("damaged")
    d = Driver(DuelSetupScene, workers=SlowSolver())
    d.click("Recruit")
    d.click("Hidden rack")
    d.click("Begin")
    d.click("Wat")
    assert d.scene.bout.level.fighters[0].kit == WAT.kit


def test_a_change_that_the_disk_refuses_is_kept_until_it_can_be_saved():
    path = fighters.create(NamedKit(novice("mace"), "Wat"))
    path.chmod(0o444)
    d = Driver(FightersScene, workers=SlowSolver())
    d.click("shield:+")
    d.click("Copy")
    assert d.scene.entries[0].fighter.kit.shield and not fighters.read(path).kit.shield
    d.close_window()
    assert d.app.running
    d.click("Cancel")
    d.click("Back")
    d.click("Stay")
    path.chmod(0o644)
    d.click("Back")
    assert fighters.read(path).kit.shield and len(d.app.scenes) == 1
