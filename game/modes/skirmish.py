"""The settings of a custom skirmish, and the level that they make."""

from dataclasses import dataclass, replace

from game.design import generate
from game.design.placement import place_bands, with_tempers
from game.files.fighters import NamedKit
from game.rules.kit import Kit
from game.rules.level import SIDES, Level, Side, Temper
from game.rules.ruleset import LATEST_EDITION, Options

SIZES = {"Small": (18, 11), "Medium": (24, 15), "Large": (36, 22)}


@dataclass(frozen=True, slots=True)
class Group:
    """A number of identical fighters."""

    who: NamedKit
    count: int = 1
    temper: Temper | None = None


Band = tuple[Group, ...]
_DEFAULT_BAND = tuple(
    Group(NamedKit(kit), count)
    for kit, count in ((Kit("broadsword", shield=True), 2), (Kit("spear", sidearm="dagger"), 1), (Kit("battle-axe"), 1))
)


def with_fighter(band: Band, who: NamedKit) -> Band:
    """The band with one more fighter, who joins a group of his like unless it has been given a temper."""
    for place, group in enumerate(band):
        if group.who == who and group.temper is None:
            return (*band[:place], replace(group, count=group.count + 1), *band[place + 1 :])
    return (*band, Group(who))


def own_band(level: Level, side: Side) -> Band:
    """That side's band as the level has it, in the same order."""
    return tuple(Group(NamedKit(man.kit, man.name), 1, man.temper) for man in level.fighters if man.side == side)


@dataclass(frozen=True, slots=True)
class CustomSkirmish:
    base: Level | None = None  # None: a generated map
    kind: str = "ruin"
    seed: int = 1
    size: str = "Medium"
    mirrored: bool = True
    red: Band = _DEFAULT_BAND
    blue: Band = _DEFAULT_BAND
    options: Options = Options()  # noqa: RUF009

    def band(self, side: Side) -> Band:
        return self.red if side == "red" else self.blue

    def with_band(self, side: Side, band: Band) -> "CustomSkirmish":
        return replace(self, red=band) if side == "red" else replace(self, blue=band)

    def empty_level(self) -> Level:
        """The map and the rules, before the bands are placed."""
        level = self.base or Level(
            generate.generate_map(self.kind, self.seed, *SIZES[self.size], mirrored=self.mirrored),
            name=f"{self.kind.capitalize()} {self.seed}",
            briefing=generate.describe(self.kind),
        )
        return replace(level, rules=replace(level.rules, options=self.options)).in_edition(LATEST_EDITION)

    def level(self) -> Level:
        """Raises AtBayError if a side has nobody, or the map has no room."""
        men = {side: [group for group in self.band(side) for _ in range(group.count)] for side in SIDES}
        red, blue = ([man.who.kit for man in men[side]] for side in SIDES)
        level = place_bands(
            self.empty_level(), red, blue, {side: [man.who.name for man in men[side]] for side in SIDES}
        )
        return with_tempers(level, {side: [man.temper for man in men[side]] for side in SIDES})
