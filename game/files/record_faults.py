"""Checks that a decoded save or replay is consistent, so that an altered file cannot crash the engine or the viewer."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from itertools import chain
from typing import Any, assert_never

from game.ai.commanders import COMMANDERS
from game.battle import Round
from game.files.levels.drafts import MOST_FIGHTERS, MOST_ROUNDS, MOST_TILES
from game.files.levels.read_weapons import weapon_faults
from game.files.plain_data import field_names
from game.rules import events
from game.rules.arrivals import yet_to_come
from game.rules.events import Result, Throw
from game.rules.faults import MOST_MESSAGE, level_faults
from game.rules.ground import EXTENDED
from game.rules.history import CHOICES_KEPT, MARCHES_KEPT, ROUNDS_KEPT, History
from game.rules.kit import MOST_HEALTH
from game.rules.level import SIDES, Level, Side
from game.rules.orders import Action
from game.rules.ruleset import TEST_DIE
from game.rules.state import State
from game.rules.state_faults import state_faults

PLAYERS = ("human", *COMMANDERS)
_MOST_MODIFIER = 30  # also bounds the counts in a round
_POSITIVE = ("edition", "further_hit_divisor", "margin_per_level", "most_levels", "move", "engaged_move")
_BOUNDS = {
    "distance": range(1, EXTENDED + 1),
    "die": range(1, TEST_DIE + 1),
    "levels": range(_MOST_MODIFIER + 1),
    "hits": range(1, _MOST_MODIFIER + 1),
    "damage": range(MOST_HEALTH + 1),
    "falloff": range(MOST_HEALTH + 1),
    "strength": range(MOST_HEALTH + 1),
    "health": range(MOST_HEALTH + 1),
}


def record_faults(
    level: Level, players: Mapping[Side, str], rounds: Sequence[Round], state: State | None = None
) -> Iterator[str]:
    """Use only the first fault: each check assumes that the earlier ones passed."""
    if any(players.get(side) not in PLAYERS for side in SIDES):
        yield f"each side's player should be one of {', '.join(PLAYERS)}"
    yield from _level_faults(level)
    for index, fought in enumerate(rounds):
        follows = index > 0 and fought.before is rounds[index - 1].after
        causes = _round_faults(level, fought, () if follows else (fought.before,))
        yield from (f"round {fought.before.round}: {cause}" for cause in causes)
        if fought.before.result or (index and fought.before.round != rounds[index - 1].after.round):
            yield f"round {fought.before.round} does not follow from the one before it"
    if state is not None:
        yield from _state_faults(level, state)
        yield from _history_faults(level, state.history)
        if rounds and rounds[-1].after.round != state.round:
            yield f"its rounds do not lead to round {state.round}"


def _level_faults(level: Level) -> Iterator[str]:
    longest = max(len(level.map), *map(len, level.map), 0)
    if longest > MOST_TILES or len(level.fighters) > MOST_FIGHTERS or level.last_round > MOST_ROUNDS:
        yield "its level is past the limits of a level"
    for name, number in asdict(level.rules.numbers).items():
        if not (1 if name in _POSITIVE else -_MOST_MODIFIER) <= number <= _MOST_MODIFIER:
            yield f"the rules' number '{name}' is out of range"
    for weapon in level.rules.weapons:
        yield from (f"the weapon '{weapon.id}': {key}: {cause}" for key, cause in weapon_faults(weapon))
    yield from map(str, level_faults(level))
    if any(tile not in level.board for objective in level.objectives for tile in objective.goal):
        yield "a goal tile is off the map"


def _state_faults(level: Level, state: State) -> Iterator[str]:
    yield from state_faults(level, state)
    for fighter in state.fighters:
        if abs(fighter.edge) > _MOST_MODIFIER or (fighter.die is not None and fighter.die not in _BOUNDS["die"]):
            yield f"{fighter.id}'s edge or Speed die is out of range"
    for pair in state.engagements:
        for roll in pair.rolls or ():
            if not 0 <= roll.die <= TEST_DIE or max(map(abs, (roll.speed, roll.edge, roll.penalty))) > _MOST_MODIFIER:
                yield f"the Speed roll of {pair.red} and {pair.blue} is out of range"
    if not set(state.step_order) <= {fighter.id for fighter in state.fighters}:
        yield "the step order lists someone who is not on the board"
    if not all(0 <= held <= state.round for held in (state.held, *state.more_held)) or (
        state.result and state.result.rounds != state.round
    ):
        yield "a count of rounds is out of range"


def _history_faults(level: Level, history: History) -> Iterator[str]:
    if len(history.orders) > ROUNDS_KEPT or any(len(each) > CHOICES_KEPT for each in history.choices.values()):
        yield "its history is longer than is kept"
    fighters = set(level.roster)
    if not fighters.issuperset(chain(history.choices, history.trails, *history.orders)):
        yield "its history names a fighter who is not in the level"
    if not all(
        len(trail) <= MARCHES_KEPT and all(map(level.board.is_floor, trail)) for trail in history.trails.values()
    ):
        yield "its history has marches that cannot have been made"
    for orders in history.orders:
        for order in orders.values():
            yield from _field_faults(level, fighters, "history", order)


def _round_faults(level: Level, fought: Round, unchecked: tuple[State, ...]) -> Iterator[str]:
    for state in unchecked:
        yield from _history_faults(level, state.history)
    for state in (*unchecked, fought.after):
        yield from _state_faults(level, state)
    present = {fighter.id for fighter in fought.before.fighters}
    arrivals = [event.fighter for event in fought.events if isinstance(event, events.Arrived)]
    if len(set(arrivals)) != len(arrivals) or not set(arrivals) <= yet_to_come(level, fought.before.arrived).keys():
        yield "a fighter arrives who is not due"
    if not present.union(arrivals).issuperset(fighter.id for fighter in fought.after.fighters):
        yield "a fighter joins the battle"
    if fought.after.round != fought.before.round + (fought.after.result is None):
        yield f"it leads to round {fought.after.round}"
    for id_, order in fought.orders.items():
        if id_ not in present or (order.foe is None and _needs_foe(order.action)):
            yield f"the order for '{id_}' has no fighter or no foe"
    for order in fought.orders.values():
        yield from _field_faults(level, present, "order", order)
    for event in fought.events:
        match event:
            case Result():
                pass  # it names no fighter, weapon or tile
            case events.Announced():
                if len(event.message) > MOST_MESSAGE:
                    yield "a message is past the limit"
            case events.Arrived():
                present.add(event.fighter)
                yield from _field_faults(level, present, event.kind, event)
            case events.DoorMoved() | events.DoorStruck() | events.DoorFoiled():
                if event.at not in level.starting_doors:
                    yield f"{event.kind}: the level has no door at {list(event.at)}"
                yield from _field_faults(level, present, event.kind, event)
            case (
                events.Tested()
                | events.Wounded()
                | events.Shaken()
                | events.Stepped()
                | events.GotInside()
                | events.Foiled()
                | events.Fell()
                | events.Rearmed()
                | events.Engaged()
                | events.Parted()
                | events.SetUp()
                | events.Escaped()
            ):
                yield from _field_faults(level, present, event.kind, event)
            case _:
                assert_never(event)


def _needs_foe(action: Action) -> bool:
    match action:
        case Action.STRIKE | Action.FEND | Action.CLOSE | Action.WITHDRAW | Action.SET_UP | Action.TRICK | Action.RUSH:
            return True
        case Action.DRAW | Action.WAIT | Action.MARCH | Action.PICK_UP | Action.DOOR:
            return False
        case _:
            assert_never(action)


def _field_faults(level: Level, present: set[str], label: str, part: Any) -> Iterator[str]:
    """The fighters, weapons and tiles in an order, an event or a throw must exist, and its numbers be in range."""
    for name in field_names(part.__class__):
        value, valid = getattr(part, name), True
        if value is None:
            continue
        if isinstance(value, Throw):
            yield from _field_faults(level, present, "throw", value)
        elif name in ("fighter", "by", "foe", "other", "winner"):
            valid = value in present
        elif name in ("weapon", "dropped"):
            valid = value in level.rules.by_id
        elif name in ("at", "start", "end", "path"):
            valid = all(level.board.terrain(tile) for tile in (value if name == "path" else [value]))
        elif name in _BOUNDS:
            valid = value in _BOUNDS[name]
        if not valid:
            yield f"{label}: '{name}' cannot be {str(value)[:40]}"
