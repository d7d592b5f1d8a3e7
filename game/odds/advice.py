"""A duel's report in a player's words."""

from game.odds.position import LanePosition, Roll
from game.odds.report import DuelReport, reach_penalties
from game.rules.ground import RANGE_NAMES
from game.rules.kit import Kit
from game.rules.orders import ACTION_NAMES
from game.rules.reach import Reach, judge_reach
from game.rules.ruleset import Ruleset
from game.rules.weapons import Weapon
from game.text.actions import purpose
from game.text.chances import percent
from game.text.numbers import span, tiles

_LEAST_SHARE = 0.15  # rarer orders are not mentioned
_LEAST_GAIN = 0.02  # smaller differences in the chance to win are not mentioned


class Adviser:
    def __init__(self, rules: Ruleset, kits: tuple[Kit, Kit], names: tuple[str, str]) -> None:
        self.rules, self.kits, self.names = rules, kits, names
        self._weapons = [rules.by_id[kit.weapon] for kit in kits]
        reach = judge_reach(rules.options, self._weapons[0], self._weapons[1], inside=False)
        self._shorter = None if reach is Reach.EVEN else int(reach is Reach.HOLDING)

    def reach(self) -> str:
        options, shorter = self.rules.options, self._shorter
        if not (options.reach and options.speed):
            return "Reach plays no part under these rules."
        if shorter is None:
            return f"Reach: both reach {self._weapons[0].reach_max}, so neither is held at bay."
        short, long = self.names[shorter], self.names[1 - shorter]
        at_bay = reach_penalties(self.rules, self.kits, inside=False)[shorter]
        inside = reach_penalties(self.rules, self.kits, inside=True)[1 - shorter]
        return (
            f"Reach: {long} ({_span(self._weapons[1 - shorter])}) holds {short} ({_span(self._weapons[shorter])}) "
            f"at bay, at −{at_bay} Speed. Once {short} is inside, {long} "
            + (f"is at −{inside} instead." if inside else "pays nothing for it.")
        )

    def plan(self, report: DuelReport, who: int) -> str:
        """What he does first and why, and where he would rather be."""
        start = report.positions[0]
        mean_mix = [(action, share) for action, share in start.mean_mix(who).items() if share >= _LEAST_SHARE]
        orders = [
            f"{ACTION_NAMES[action]} ({percent(share)}) {purpose(action, start.position.distance == 1)}"
            for action, share in mean_mix
        ]
        text = f"{self.names[who]} opens with {', or '.join(orders)}."
        wins = {entry.position: entry.odds.loss if who else entry.odds.win for entry in report.positions}
        best = max(wins, key=wins.__getitem__)
        if wins[best] >= wins[start.position] + _LEAST_GAIN:
            return f"{text} He wants the fight at {self.place(best)}, where he wins {percent(wins[best])}."
        if min(wins.values()) <= wins[start.position] - _LEAST_GAIN:
            return f"{text} He starts where he wants to be."
        return text

    def place(self, position: LanePosition) -> str:
        """`2 tiles (Restricted range), with Dagger inside`."""
        distance = position.distance or 0
        text = f"{tiles(distance)} ({RANGE_NAMES[distance]} range)"
        return (
            f"{text}, with {self.names[self._shorter]} inside"
            if position.inside and self._shorter is not None
            else text
        )

    def roll(self, position: LanePosition, roll: Roll) -> str:
        """`Halberd ready; Dagger has an opening`."""
        ready = [name for name, is_ready in zip(self.names, roll.ready, strict=True) if is_ready]
        text = f"{ready[0]} ready" if len(ready) == 1 else "Both ready" if ready else "Neither ready"
        if self._shorter is not None and any(roll.opening):
            return f"{text}; {self.names[self._shorter]} has an opening"
        if self._shorter is not None and roll.inside and not position.inside:
            return f"{text}; {self.names[self._shorter]} gets inside"
        return text


def _span(weapon: Weapon) -> str:
    return span(weapon.reach_min, weapon.reach_max)
