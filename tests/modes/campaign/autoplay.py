"""The campaign as the veteran would play it: advised weapons, and every point spent as soon as it buys something."""

from dataclasses import replace

from game.ai.commanders import give_orders
from game.files.progress import Progress
from game.lab.batch import Batch
from game.modes import builder
from game.modes.campaign import deployment, training
from game.modes.campaign.definition import BAND, FOE, load_campaign
from game.modes.campaign.training import PARRY_CAP, RULES


def spent(progress):
    """Spend every point. Practice goes to each fighter in turn; a bank buys Speed only at under half Attack's cost."""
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


def bands_on_the_way():
    """Each chapter, with the progress on reaching it. A lost battle is fought again."""
    progress = Progress("measured", load_campaign().band)
    for chapter in load_campaign().chapters:
        progress = deployment.as_advised(progress, chapter)
        yield chapter, progress
        if chapter is not load_campaign().chapters[-1]:
            level = deployment.battle_level(progress, chapter)
            seed, _ = seed_that(True, level, chapter.opponent)
            rounds = tuple(Batch(level, "veteran", chapter.opponent).rounds(seed))
            progress = spent(training.rewarded(progress, training.victory_of(progress, chapter.id, level, rounds)))


def won(rounds):
    return rounds[-1].after.result.winner == BAND


def all_armed(progress, length):
    """Arm each member with his shortest (0), middle (1) or longest (2) trained weapon, and a shield if he can."""
    for first in load_campaign().band:
        weapon = training.known_weapons(first)[length]
        kit = replace(first.kit, weapon=weapon, shield=RULES.by_id[weapon].hands == 1)
        progress = training.with_member(progress, deployment.with_arms(progress.member(first.name), kit))
    return progress


def never_rearmed(progress):
    for first in load_campaign().band:
        progress = training.with_member(progress, deployment.with_arms(progress.member(first.name), first.kit))
    return progress


def seed_that(wins, level, foe):
    """The first seed with which the veteran wins, or loses, with the band; and the rounds that it takes."""
    batch = Batch(level, "veteran", foe)
    fought = ((seed, tuple(batch.rounds(seed))) for seed in range(1, 400))
    return next((seed, len(rounds)) for seed, rounds in fought if won(rounds) == wins)


def fight_round(battle, foe=None):
    commanders = ("veteran", BAND), (foe or battle.opponent(FOE), FOE)
    battle.fight(*(give_orders(who, battle.view, side, battle.seed) for who, side in commanders))


def fight_through(battle, foe=None):
    while not battle.result:
        fight_round(battle, foe)
