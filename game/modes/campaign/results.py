"""What a battle does to the campaign: deeds, injuries and deaths, and after a victory pay, points and spoils."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from game.battle import Round
from game.files.progress import MOST_POINTS, Deeds, Member, Outcome, Progress, Victory
from game.modes.battle.round_events import events_by_type
from game.modes.campaign import armoury, injuries, market, road, training
from game.modes.campaign.definition import BAND, FOE, Campaign, Chapter
from game.rules.dice import Dice
from game.rules.items import RULES, items_of
from game.rules.level import Level
from game.rules.weapons import family
from game.rules.winning import objectives_met


@dataclass(frozen=True, slots=True)
class Part:
    """One member's part in a battle."""

    fell: bool = False
    weapons: tuple[str, ...] = ()  # that he hit with
    wounds: int = 0  # dealt
    felled: tuple[str, ...] = ()  # the foes' names, which may be empty


@dataclass(frozen=True, slots=True)
class Report:
    """All that the campaign needs to know of a battle."""

    won: bool
    rounds: int
    parts: dict[str, Part]  # by the name of each member who fought
    bonus: bool = False
    fallen_foes: tuple[str, ...] = ()  # their names
    spoils: tuple[str, ...] = ()

    @property
    def fallen(self) -> tuple[str, ...]:
        """Of the band."""
        return tuple(name for name, part in self.parts.items() if part.fell)


def report_of(progress: Progress, chapter: Chapter, level: Level, rounds: Sequence[Round]) -> Report:
    """A battle that has not ended was given up."""
    events, roster = [events_by_type(fought) for fought in rounds], level.roster
    falls = [fall for each in events for fall in each.falls]
    foes = [fall for fall in falls if roster[fall.fighter].side == FOE]
    named = {man.name for man in chapter.level.fighters}  # a drawn name may be that of an enemy in another battle
    called = {id_: man.name if man.name in named else "" for id_, man in roster.items()}
    health, dealt = {id_: man.kit.health for id_, man in roster.items()}, dict.fromkeys(roster, 0)
    wounds = [wound for each in events for wound in each.wounds]
    for wound in wounds:
        dealt[wound.by] += health[wound.fighter] - wound.health
        health[wound.fighter] = wound.health
    names = {member.name for member in progress.band}
    parts = {
        man.name: Part(
            any(fall.fighter == id_ for fall in falls),
            tuple(dict.fromkeys(family(hit.weapon) for hit in wounds if hit.by == id_ and hit.weapon in RULES.by_id)),
            dealt[id_],
            tuple(called[fall.fighter] for fall in foes if fall.by == id_),
        )
        for id_, man in roster.items()
        if man.side == BAND and man.name in names
    }
    end = rounds[-1].after if rounds else None
    if not end or not end.result or end.result.winner != BAND:
        return Report(False, len(rounds), parts)
    spoils = armoury.spoils_of(roster[fall.fighter].kit for fall in foes if not fall.pit)
    wanted = [goal for goal in level.objectives if goal.bonus and goal.side == BAND]
    # A bonus to slay an enemy who was already dead is not in the level, and counts as met.
    dead = any(goal.target in progress.slain for goal in chapter.bonuses)
    bonus = bool(wanted or dead) and set(wanted) <= set(objectives_met(level, end))
    return Report(True, len(rounds), parts, bonus, tuple(called[fall.fighter] for fall in foes), tuple(spoils))


def after_battle(campaign: Campaign, progress: Progress, chapter: Chapter, report: Report, dice: Dice) -> Progress:
    band, dead, injured, healed = list[Member](), list[Member](), dict[str, str](), list[str]()
    for member in progress.band:
        if (part := report.parts.get(member.name)) is None:
            if member.injuries and report.rounds:
                member = injuries.rested(member)
                healed.append(member.name)
            band.append(replace(member, resting=member.resting and bool(member.injuries)))
            continue
        member = replace(member, deeds=_with_part(campaign, member.deeds, part, report.won))
        if part.fell and injuries.is_fatal(progress, member, dice):
            dead.append(replace(member, died_at=chapter.id))
            continue
        if part.fell and (injury := injuries.new_injury(progress, member, dice)):
            member, injured[member.name] = replace(member, injuries=(*member.injuries, injury)), injury
        band.append(member)
    lost = not band or (progress.difficulty == "deadly" and not report.won)
    after = replace(
        progress,
        band=tuple(band),
        dead=(*progress.dead, *dead),
        spare=tuple(sorted((*progress.spare, *(item for member in dead for item in items_of(member.kit))))),
        attempt=progress.attempt + 1,
        lost_at=chapter.id if lost else "",
        untold=Outcome(
            chapter.id,
            report.won,
            injured,
            tuple(each.name for each in dead),
            tuple(healed),
            report.fallen,
            absent=tuple(each.name for each in band if each.name not in report.parts),
        ),
    )
    if report.won:
        return road.with_camp(_rewarded(campaign, after, chapter, report))
    return replace(after, setbacks=min(progress.setbacks + 1, MOST_POINTS))


def _with_part(campaign: Campaign, deeds: Deeds, part: Part, won: bool) -> Deeds:
    slew = tuple(name for name in part.felled if won and name in campaign.enemies)
    return Deeds(
        deeds.victories + won,
        deeds.felled + len(part.felled),
        deeds.wounds + part.wounds,
        deeds.falls + part.fell,
        deeds.slew + slew,
    )


def _rewarded(campaign: Campaign, progress: Progress, chapter: Chapter, report: Report) -> Progress:
    earned = {name: part.weapons for name, part in report.parts.items() if not part.fell}
    victory = Victory(
        chapter.id,
        report.rounds,
        progress.setbacks,
        earned,
        fallen=report.fallen,
        pay=road.pay_for(progress, chapter) + (chapter.bonus_pay if report.bonus else 0),
        bonus=report.bonus,
        slain=tuple(name for name in report.fallen_foes if name in campaign.enemies),
    )
    band = (training.with_points(each, earned.get(each.name, ()), training.POINTS_PER_WEAPON) for each in progress.band)
    return replace(
        market.with_income(progress, victory.pay),
        band=tuple(band),
        victories=(*progress.victories, victory),
        practice=min(progress.practice + training.PRACTICE, MOST_POINTS),
        spare=tuple(sorted((*progress.spare, *chapter.gives))),
        spoils=report.spoils if chapter.next else (),
        setbacks=0,
        rests=0,
        way="",
        bought=(),
        places={},
    )
