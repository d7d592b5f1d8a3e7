"""The sentences about a campaign's progress that its screens share."""

from game.files.progress import Deeds, Difficulty, Member, Progress, Victory
from game.modes.campaign import advice, injuries, road, training
from game.modes.campaign.definition import BAND, Campaign, Chapter
from game.rules.items import is_weapon, items_of
from game.rules.level import Fighter, Level
from game.rules.weapons import family
from game.text.campaign import item_name, shillings
from game.text.goals import goal_of, objective_text
from game.text.names import creature_name, names_of
from game.text.numbers import listed, noun_for, plural
from game.ui.widgets import Run, theme

DIFFICULTIES: dict[Difficulty, str] = {
    "forgiving": "The fallen get up unhurt, and a defeat costs nothing. Arms and pay are still short.",
    "hard": "Whoever falls carries an injury, and a defeat cuts the pay. Nobody dies, and there is always a way back.",
    "deadly": f"A fall kills the injured, and 1 in {injuries.DEATH_DIE} of the rest. One defeat ends the campaign.",
}


def goal(level: Level) -> list[Run]:
    """What the band must do, and within how many rounds."""
    task, rounds = Run(f"{goal_of(level, BAND, names_of(level))}.", bold=True), plural(level.last_round, "round")
    if all(each.bonus for each in level.objectives):  # the task then gives the limit
        return [task]
    limit = f" Last {rounds} and you win." if level.defender == BAND else f" You have {rounds}."
    return [task, Run(limit, theme.MUTED)]


def pay(chapter: Chapter, paid: int) -> list[Run]:
    cut = f", cut from {chapter.pay} by defeats and rests" if paid < chapter.pay else ""
    return [Run(shillings(paid), theme.GOLD, True), Run(cut, theme.WARN)]


def bonus(progress: Progress, chapter: Chapter) -> list[Run]:
    """The bonus objectives as instructions, and what they bring."""
    names, reward = names_of(chapter.level), bonus_reward(chapter)
    tasks = (
        f"{each.target} is dead already."
        if each.target in progress.slain
        else f"{objective_text(chapter.level, each, BAND, names)}."
        for each in chapter.bonuses
    )
    return [Run(" ".join(tasks)), Run(reward and f" It brings {reward}.", theme.GOLD)]


def bonus_reward(chapter: Chapter) -> str:
    """`10 shillings and the colours`; empty if it brings nothing."""
    return listed([part for part in (chapter.bonus_pay and shillings(chapter.bonus_pay), chapter.prize) if part])


def foe_kind(level: Level, man: Fighter) -> str:
    """`wolf`, `mace and shield`."""
    return creature_name(level, man).lower() or listed([item_name(item).lower() for item in items_of(man.kit)])


def battle_name(campaign: Campaign, id_: str) -> str:
    """A campaign's file may have lost a battle since it was fought."""
    return campaign.by_id[id_].level.name if id_ in campaign.by_id else id_


def death(campaign: Campaign, member: Member) -> str:
    return f"Died: {battle_name(campaign, member.died_at)}"


def victory_summary(victory: Victory) -> str:
    when = f"after {plural(victory.setbacks, 'defeat')}" if victory.setbacks else "at the first try"
    fallen = f"{listed(victory.fallen, 5)} fell." if victory.fallen else "Nobody fell."
    return f"Won in {plural(victory.rounds, 'round')}, {when}. {fallen}"


def record(deeds: Deeds) -> str:
    if deeds == Deeds():
        return "No deeds to tell of."
    falls = {0: "never fell", 1: "fell once", 2: "fell twice"}.get(deeds.falls, f"fell {deeds.falls} times")
    slew = f" Slew {listed(deeds.slew)}." if deeds.slew else ""
    return f"{plural(deeds.victories, 'victory', 'victories')}, {plural(deeds.felled, 'foe')} felled, {falls}.{slew}"


def why_it_matters(campaign: Campaign, progress: Progress, item: str, lead: str = "Wanted for") -> Run:
    """The best reason to get an item, or to keep one that `progress` is without."""
    if battles := advice.wanted_for(campaign, progress, item):
        more = f" and {len(battles) - 1} more" if battles[1:] else ""
        return Run(f"{lead} {battles[0].level.name}{more}", theme.GOLD, True)
    if is_weapon(item) and (names := [each.name for each in progress.band if training.points_in(each, family(item))]):
        return Run(f"{listed(names, 3)} {noun_for(len(names), 'knows', 'know')} it", theme.TEXT)
    return Run("Nobody is trained in it" if is_weapon(item) else "Needs no training", theme.MUTED)


def rest_cost(campaign: Campaign, progress: Progress) -> str:
    """What one more rest of the whole band would cost."""
    chapter = road.next_chapter(campaign, progress)
    if not chapter or not injuries.is_anyone_hurt(progress):
        return "Nobody is hurt"
    now, then = road.pay_for(progress, chapter), road.pay_for(injuries.rest_band(progress), chapter)
    return f"Pay falls from {now} to {shillings(then)}" if then < now else "The pay can fall no further"
