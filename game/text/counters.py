"""Words for the counters and the hits of a ruleset, worked out from the rules themselves."""

from game.rules.exchange import hit_damages
from game.rules.opposed import counter
from game.rules.orders import ACTION_NAMES, AIMED, Action
from game.rules.ruleset import Numbers
from game.text.actions import phrases
from game.text.numbers import signed


def counter_text(numbers: Numbers, action: Action) -> str:
    """`+4 against Set up, otherwise −4`, or `+4, except against Strike or Close`. Empty if it has no counter."""
    values = {reply: counter(numbers, action, reply) for reply in AIMED}
    usual = counter(numbers, action, None)
    others = {reply: value for reply, value in values.items() if value != usual}
    if not others:
        return ""
    *first, last = (ACTION_NAMES[reply] for reply in others)
    names = f"{', '.join(first)} or {last}" if first else last
    (special,) = set(others.values())
    if not special:
        return f"{signed(usual)}, except against {names}"
    return f"{signed(special)} against {names}" + (f", otherwise {signed(usual)}" if usual else "")


def caption(numbers: Numbers, action: Action) -> str:
    """The few words under an order's button. A Set up that cannot riposte does not beat a Strike."""
    return "blunts Strike" if action is Action.SET_UP and not numbers.ripostes else phrases(action).caption


def hits_text(numbers: Numbers, damage: int) -> str:
    """Ends "hits for ...": `5 each success level`, or `5, and 3 for each further level`."""
    first, further = hit_damages(numbers, damage, 2)
    return f"{first} each success level" if first == further else f"{first}, and {further} for each further level"
