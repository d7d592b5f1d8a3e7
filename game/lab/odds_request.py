"""The input of `atbay odds`: a ruleset, and fighters with any changes applied."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any, NamedTuple

from game.errors import AtBayError, Faults, printable
from game.lab.variations import vary_band
from game.rules.kit import Kit, kit_faults
from game.rules.level import Fighter
from game.rules.notation import kit_text, parse_kit, squash, weapon_name
from game.rules.ruleset import LATEST_EDITION, SPEED_DICE, Options, Ruleset
from game.text.kits import kit_name


class Contender(NamedTuple):
    key: str  # for JSON and CSV; valid as a command-line argument
    name: str  # for display
    kit: Kit

    @property
    def short_name(self) -> str:
        """For use in a sentence: `Halberd` for `Halberd, dagger sidearm`."""
        return self.name.partition(",")[0] or self.name


class OddsRequest:
    """`changes` maps each flag to its text, `N` or `N,N`. An option or change of None keeps its default."""

    def __init__(
        self, level: str | None, options: dict[str, Any], changes: dict[str, str | None], edition: int | None = None
    ) -> None:
        rules = Ruleset()
        self._roster: dict[str, Fighter] = {}
        if level is not None:
            from game.files import levels  # imported late: tomlkit is slow to load

            loaded = levels.load(level)
            rules, self._roster = loaded.rules, loaded.roster
        chosen = replace(rules.options, **{name: value for name, value in options.items() if value is not None})
        self.rules = replace(rules.in_edition(edition) if edition else rules, options=chosen)
        self._changes: dict[str, list[int | None]] = {}
        faults = Faults()
        if chosen.speed_die not in SPEED_DICE:
            faults.append(f"--speed-die: the Speed die has 10 or 12 sides, not {chosen.speed_die}")
        for flag, text in changes.items():
            with faults.noted():
                if text is not None:
                    self._changes[flag] = _parse_pair(flag, text)
        faults.raise_any()

    def fighters(self, first: Sequence[str], second: Sequence[str]) -> tuple[list[Contender], list[Contender]]:
        """Look up the fighters for A and for B, and apply each side's changes. Raises all faults together."""
        found: tuple[list[Contender], list[Contender]] = [], []
        faults = Faults()
        for index, texts in enumerate((first, second)):
            for text in texts:
                with faults.noted():
                    found[index].append(self._changed_fighter(text, index))
        faults.raise_any()
        return found

    def _changed_fighter(self, text: str, index: int) -> Contender:
        key, name, kit = self._find(text)
        faults = Faults()
        for flag, values in self._changes.items():
            if (value := values[index]) is not None:
                (changed,) = vary_band(self.rules, (kit,), flag.removeprefix("trained-"), value)
                causes = [f"--{flag}: {cause}" for _, cause in kit_faults(self.rules, changed)]
                faults += causes
                kit = kit if causes else changed
        faults.raise_any()
        return Contender(key, name, kit)

    def default_weapons(self) -> list[str]:
        """All but the natural weapons that ship with the game."""
        shipped = Ruleset().weapons
        return [weapon.id for weapon in self.rules.weapons if not (weapon.natural and weapon in shipped)]

    def changed_options(self) -> list[str]:
        """The rule options that differ from the defaults, as a level file would write them."""
        defaults = {"edition": LATEST_EDITION} | asdict(Options())
        chosen = {"edition": self.rules.edition} | asdict(self.rules.options)
        return [f"{name} = {str(value).lower()}" for name, value in chosen.items() if value != defaults[name]]

    def changes_text(self) -> list[str]:
        """`armour 1`, or `armour 0 against 1`."""
        words = {
            flag: ["as usual" if each is None else str(each) for each in pair] for flag, pair in self._changes.items()
        }
        return [f"{flag.replace('-', ' ')} {' against '.join(dict.fromkeys(pair))}" for flag, pair in words.items()]

    def _find(self, text: str) -> Contender:
        """Kit notation takes precedence over names, so `halberd` is always the standard fighter."""
        try:
            kit = parse_kit(self.rules, text)
        except AtBayError as error:
            return self._find_by_name(text, error)
        return Contender(kit_text(kit), kit_name(kit), kit)

    def _find_by_name(self, text: str, error: AtBayError) -> Contender:
        from game.files import fighters

        typed = squash(text)
        for id_, fighter in self._roster.items():
            if typed and typed in (id_, squash(fighter.name)):
                return Contender(
                    id_, printable(fighter.name) or f"{weapon_name(fighter.kit.weapon)} {id_}", fighter.kit
                )
        if (saved := fighters.find(text)) and not any(kit_faults(self.rules, saved.kit)):
            return Contender(saved.name, printable(saved.name), saved.kit)
        if self._roster:
            known = [
                f"{id_} ({printable(fighter.name) or kit_text(fighter.kit)})" for id_, fighter in self._roster.items()
            ]
            raise AtBayError(f"{error}\nnor is it one of the level's fighters: {', '.join(known)}")
        raise error


def _parse_pair(flag: str, text: str) -> list[int | None]:
    """The values for A and B from `N` or `N,N`. A blank half gives None."""
    parts = text.split(",")
    try:
        values = [int(part) if part.strip() else None for part in parts]
    except ValueError:
        values = []
    if len(values) not in (1, 2) or not text.strip(", "):
        raise AtBayError(f"--{flag}: give a whole number for both fighters, or two with a comma between, not '{text}'")
    return [values[0], values[-1]]
