"""A campaign played with no screen: simple ways of spending, a typical band for each battle, and fights on cue."""

from dataclasses import replace

from game.ai.commanders import commander, fight_out, give_orders
from game.battle import Battle
from game.modes.campaign import advice, armoury, deployment, injuries, market, results, road, training
from game.modes.campaign.definition import BAND, FOE
from game.modes.campaign.outfit import new_progress
from game.rules.dice import SeededDice
from game.rules.items import ARMOURS, ITEMS, items_of, price_of
from game.rules.weapons import family

WORTH = {"attack": 2.2, "parry": 1.1, "speed": 1.0}  # of a step, roughly as the solver has it
TRAIT_ORDER = "keen", "tough", "guarded", "reckless", "stolid", "quick", "fencer", "broad-backed"


def buy_arms(campaign, progress, stop):
    """What the sergeant wants for the scouted battles."""
    for item in market.in_stock(progress, stop) if stop else ():
        if price_of(item) <= progress.purse and advice.wanted_for(campaign, progress, item):
            progress = market.buy(progress, stop, item)
    return progress


def buy_armour(campaign, progress, stop):
    for item in market.in_stock(progress, stop) if stop else ():
        if item in ARMOURS and price_of(item) <= progress.purse:
            progress = market.buy(progress, stop, item)
    return progress


def buy_surgeon(campaign, progress, stop):
    for member in progress.band if stop and stop.surgeon else ():
        for injury in member.injuries:
            if progress.purse >= market.SURGEON_PRICE:
                progress = market.treat(progress, stop, member.name, injury)
    return progress


def buy_hands(campaign, progress, stop):
    for hand in market.for_hire(campaign, progress, stop) if stop else ():
        if hand.price <= progress.purse:
            progress = market.hire(progress, hand)
    return progress


def buy_practice(campaign, progress, stop):
    return trained(advice.as_advised(progress, road.next_chapter(campaign, progress)), paying=True)


def buy_practice_at_stops(campaign, progress, stop):
    """With what is left after a stop's other wares; and anywhere after two defeats, or once no stop is left."""
    stops_ahead = any(chapter.stop for chapter in road.ahead(campaign, progress, len(campaign.chapters)))
    return buy_practice(campaign, progress, stop) if stop or progress.setbacks > 1 or not stops_ahead else progress


SPENDING = {
    "arms": (buy_arms, buy_armour, buy_practice_at_stops),
    "surgeon": (buy_surgeon, buy_arms, buy_practice_at_stops),
    "practice": (buy_practice,),
    "hands": (buy_hands, buy_arms, buy_practice_at_stops),
    "mixed": (buy_arms, buy_surgeon, buy_armour, buy_hands, buy_practice_at_stops),
}
"""Each way of spending is what it buys, in order, until the purse is empty."""


def trained(progress, paying=False):
    """Take the best steps for their points with the weapons in hand, while the banks (or the purse) allow."""
    while True:
        steps = [step for member in progress.band for step in training.steps(member, member.kit.weapon)]
        steps = [step for step in steps if market.step_price(progress, step) <= (progress.purse if paying else 0)]
        if not steps:
            return progress
        progress = market.learn(progress, max(steps, key=lambda step: WORTH[step.stat] / step.cost))


def made_ready(campaign, progress, chapter, spending="mixed", rest_at=3):
    """All that a sensible player does between battles. The band rests while it has `rest_at` injuries or more."""
    progress = road.choose_way(progress, chapter)
    progress = replace(armoury.take_spoils(progress, advice.best_spoils(campaign, progress)), untold=None)
    for name in [member.name for member in progress.band]:
        while offered := training.traits_offered(progress, progress.member(name)):
            progress = training.take_trait(progress, name, min(offered, key=TRAIT_ORDER.index))
    for purchase in SPENDING.get(spending, ()):
        progress = purchase(campaign, progress, road.stop_here(campaign, progress))
    while sum(len(member.injuries) for member in deployment.lineup(progress, chapter)) >= rest_at:
        progress = injuries.rest_band(progress)
    return trained(advice.as_advised(progress, chapter))


def typical_camps(campaign):
    """For each battle's id, a typical band that is ready for it, found without fighting.

    It comes by the first road that leads there, unhurt. In each victory two of the band fell, in turn, and so did every
    foe but the named enemies. It gained every other bonus, and lost every other battle once.
    """
    arriving, camps = {campaign.chapters[0].id: new_progress(campaign, run="typical")}, {}
    for chapter in campaign.chapters:
        progress = camps[chapter.id] = made_ready(campaign, arriving[chapter.id], chapter)
        number, band = len(progress.victories), deployment.lineup(progress, chapter)
        parts = {
            member.name: results.Part((at + 2 * number) % len(band) < 2, (family(member.kit.weapon),))
            for at, member in enumerate(band)
        }
        foes = [man for man in chapter.level.fighters if man.side == FOE and man.name not in campaign.enemies]
        spoils = tuple(item for man in foes for item in items_of(man.kit) if item in ITEMS and item not in ARMOURS)
        report = results.Report(True, 10, parts, bonus=number % 2 == 0, spoils=spoils)
        won = results.after_battle(campaign, replace(progress, setbacks=number % 2), chapter, report, SeededDice(0))
        for id_ in chapter.next:
            arriving.setdefault(id_, replace(won, band=tuple(replace(each, injuries=()) for each in won.band)))
    return camps


def with_starting_arms(campaign, progress):
    """The same band, with the weapons and shields that each set out with. Armour stays."""
    for first in (*campaign.band, *(hand.member for hand in campaign.hands)):
        for member in progress.band:
            if member.name == first.name:
                progress = progress.with_member(armoury.with_arms(member, replace(first.kit, armour=member.kit.armour)))
    return progress


def won(rounds):
    return rounds[-1].after.result.winner == BAND


def seed_that(wins, level, foe):
    """The first seed with which the veteran wins, or loses, with the band; and the rounds that it takes."""
    commanders = commander("veteran", rehearses=False), commander(foe, rehearses=False)
    fought = ((seed, tuple(fight_out(Battle(level, seed), *commanders))) for seed in range(1, 400))
    return next((seed, len(rounds)) for seed, rounds in fought if won(rounds) == wins)


def fight_round(battle, foe=None):
    commanders = ("veteran", BAND), (foe or battle.opponent(FOE), FOE)
    battle.fight(*(give_orders(who, battle.view, side, battle.seed, rehearses=False) for who, side in commanders))


def fight_through(battle, foe=None):
    while not battle.result:
        fight_round(battle, foe)
