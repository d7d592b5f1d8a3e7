"""The campaign as the veteran would play it: advised weapons, and every point spent as soon as it buys something."""

from dataclasses import replace
from itertools import count

from game.files.progress import Progress
from game.lab.batch import Batch
from game.modes import builder
from game.modes.campaign import muster, training
from game.modes.campaign.tale import BAND, tale
from game.modes.campaign.training import PARRY_CAP, RULES


def spent(progress):
    """The band's point goes to each fighter in turn. Each bank buys its cheapest step, Attack counting half."""
    while progress.practice:
        member = progress.band[len(progress.victories) % len(progress.band)]
        progress = training.practised(progress, member.name, builder.carried(member.kit)[0])
    for member in progress.band:
        for weapon in member.banked:
            while True:
                steps = {
                    stat: builder.train(RULES, member.kit, weapon, stat, PARRY_CAP) for stat in ("attack", "speed")
                }
                step = steps["attack" if steps["attack"].cost <= 2 * steps["speed"].cost else "speed"]
                if step.cost > member.banked.get(weapon, 0):
                    break
                member = training.trained(member, weapon, step.kit)
        progress = training.with_member(progress, member)
    return progress


def bands_on_the_way(seed=0):
    """Each chapter, with the band as it comes to it. A lost battle is fought again."""
    progress = Progress("measured", tale().band)
    for chapter in tale().chapters:
        progress = muster.as_advised(progress, chapter)
        yield chapter, progress
        if chapter is not tale().chapters[-1]:
            level = muster.field_of(progress, chapter)
            batch = Batch(level, "veteran", chapter.opponent, seed)
            tries = (tuple(batch.rounds(batch.battle_seed(number))) for number in count(1))
            rounds = next(rounds for rounds, _ in zip(tries, range(200), strict=False) if won(rounds))
            progress = spent(training.rewarded(progress, training.victory_of(progress, chapter.id, level, rounds)))


def won(rounds):
    return rounds[-1].after.result.winner == BAND


def all_armed(progress, length):
    """Each with his shortest (0), middle (1) or longest (2) trained weapon, and his shield if that leaves a hand."""
    for first in tale().band:
        weapon = training.known_weapons(first)[length]
        kit = replace(first.kit, weapon=weapon, shield=RULES.by_id[weapon].hands == 1)
        progress = training.with_member(progress, muster.holding(progress.member(first.name), kit))
    return progress


def never_rearmed(progress):
    for first in tale().band:
        progress = training.with_member(progress, muster.holding(progress.member(first.name), first.kit))
    return progress
