"""What money buys: items, a surgeon and hands at a stop, and practice in any camp."""

from collections import Counter
from dataclasses import replace

from game.errors import AtBayError
from game.files.progress import MOST_MONEY, Progress
from game.modes.campaign import training
from game.modes.campaign.definition import Campaign, Hand, Stop
from game.rules.items import price_of

SURGEON_PRICE = 3  # for one injury
PRACTICE_PRICE = 3  # for one point
_SALE_DIVISOR = 3


def in_stock(progress: Progress, stop: Stop) -> list[str]:
    return list((Counter(stop.sells) - Counter(progress.bought)).elements())


def buy(progress: Progress, stop: Stop, item: str) -> Progress:
    if item not in in_stock(progress, stop):
        raise AtBayError(f"there is no {item} for sale here")
    spare, bought = tuple(sorted((*progress.spare, item))), (*progress.bought, item)
    return replace(_paid(progress, price_of(item)), spare=spare, bought=bought)


def sale_price(item: str) -> int:
    return price_of(item) // _SALE_DIVISOR


def sell(progress: Progress, item: str) -> Progress:
    """Only a spare item can be sold, so nobody is ever left unarmed."""
    if item not in progress.spare:
        raise AtBayError(f"the band has no {item} to spare")
    spare = Counter(progress.spare) - Counter([item])
    return replace(with_income(progress, sale_price(item)), spare=tuple(spare.elements()))


def treat(progress: Progress, stop: Stop, name: str, injury: str) -> Progress:
    member = progress.member(name)
    if not stop.surgeon or injury not in member.injuries:
        raise AtBayError("there is no surgeon here, or no such injury")
    healed = replace(member, injuries=tuple(each for each in member.injuries if each != injury))
    return _paid(progress, SURGEON_PRICE).with_member(healed)


def for_hire(campaign: Campaign, progress: Progress, stop: Stop) -> list[Hand]:
    taken = {member.name for member in (*progress.band, *progress.dead)}
    return [hand for hand in campaign.hands if hand.member.name in stop.hands and hand.member.name not in taken]


def hire(progress: Progress, hand: Hand) -> Progress:
    return replace(_paid(progress, hand.price), band=(*progress.band, hand.member))


def step_price(progress: Progress, step: training.Step) -> int:
    """What a skill step costs in money, once the weapon's bank and the band's practice points are used."""
    return PRACTICE_PRICE * max(0, training.points_lacking(progress, step) - progress.practice)


def learn(progress: Progress, step: training.Step) -> Progress:
    """Take a skill step, buying whatever practice it still needs."""
    price = step_price(progress, step)
    return training.learn(replace(_paid(progress, price), practice=progress.practice + price // PRACTICE_PRICE), step)


def with_income(progress: Progress, money: int) -> Progress:
    return replace(progress, purse=min(progress.purse + money, MOST_MONEY))


def _paid(progress: Progress, price: int) -> Progress:
    if price > progress.purse:
        raise AtBayError(f"that costs {price}, and the purse holds {progress.purse}")
    return replace(progress, purse=progress.purse - price)
