"""The open draft: a few kits that suit the arena, a ban each, and then a pick each, in turn."""

from typing import Literal, NamedTuple

from game.ai.heuristics import ground_lead
from game.modes.duel.arenas import ground_of
from game.modes.duel.match import Match
from game.rules.arms import arms_of
from game.rules.level import OTHER, Side

OFFERED = 6
_SUITED = 14  # the offer is drawn from so many of the kits that suit the ground best


class Step(NamedTuple):
    side: Side
    does: Literal["ban", "pick"]


class Draft:
    """The offer follows from the match's seed and score, so leaving and coming back does not deal another."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self.offer = _offer(match)
        """Indexes in the kit pool."""
        self.taken: dict[int, Step] = {}
        # The last pick is made knowing the foe's, so it goes to the loser of the last bout.
        winners = [each.winner for each in match.outcomes if each.winner]
        first = winners[-1] if winners else match.opener
        self.steps = Step(first, "ban"), Step(OTHER[first], "ban"), Step(first, "pick"), Step(OTHER[first], "pick")

    @property
    def step(self) -> Step | None:
        """None once both have picked."""
        return self.steps[len(self.taken)] if len(self.taken) < len(self.steps) else None

    @property
    def left(self) -> list[int]:
        return [place for place in self.offer if place not in self.taken]

    @property
    def picks(self) -> dict[Side, int]:
        return {step.side: place for place, step in self.taken.items() if step.does == "pick"}

    def take(self, place: int) -> bool:
        """Ban or pick that kit for whoever's turn it is. False if it is not to be had."""
        if self.step is None or place not in self.left:
            return False
        self.taken[place] = self.step
        return True

    def ai_choice(self) -> int:
        """The recruit takes any. The others take the best against the foe's pick, or else against what is left."""
        assert self.step
        match, left = self.match, self.left
        if match.players[self.step.side] == "recruit":
            return left[match.random(f"draft step {len(self.taken)}", len(left))]
        arms = {place: arms_of(match.arena.rules, match.terms.rack[place].kit) for place in self.offer}
        foes, ground = list(self.picks.values()) or left, ground_of(match.arena)
        return max(left, key=lambda place: round(sum(ground_lead(arms[place], arms[foe], ground) for foe in foes), 6))


def _offer(match: Match) -> list[int]:
    """Standard kits that have not been retired, with different weapons as far as that is possible."""
    rack = match.terms.rack
    standard = (place for place in match.on_offer if not rack[place].name)
    suited = sorted(standard, key=match.suitability, reverse=True)[:_SUITED]
    suited.sort(key=lambda place: match.random(f"offer {place}", 10**6))
    weapons = [rack[place].kit.weapon for place in suited]
    return sorted(sorted(suited, key=lambda place: suited[weapons.index(rack[place].kit.weapon)] != place)[:OFFERED])
