"""What `atbay odds` was asked about: the rules, and the fighters with their changes."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any, NamedTuple

from game.errors import AtBayError, Faults, printable
from game.lab.variations import vary_band
from game.rules.kit import Kit, kit_faults
from game.rules.level import Fighter
from game.rules.notation import kit_text, parse_kit, squash, weapon_name
from game.rules.ruleset import SPEED_DICE, Options, Ruleset
from game.text.kits import kit_name


class Contender(NamedTuple):
    key: str  # for machines: it can be typed again
    name: str  # for people
    kit: Kit

    @property
    def short_name(self) -> str:
        """For use in a sentence: `Halberd` for `Halberd, dagger sidearm`."""
        return self.name.partition(",")[0] or self.name


class Asked:
    """`changes` hold each flag's text, `N` or `N,N`. An option or change of None is left as it is."""

    def __init__(self, level: str | None, options: dict[str, Any], changes: dict[str, str | None]) -> None:
        rules = Ruleset()
        self._roster: dict[str, Fighter] = {}
        if level is not None:
            from game.files import levels  # brings tomlkit

            loaded = levels.load(level)
            rules, self._roster = loaded.rules, loaded.roster
        chosen = replace(rules.options, **{name: value for name, value in options.items() if value is not None})
        self.rules = replace(rules, options=chosen)
        self._changes: dict[str, list[int | None]] = {}
        faults = Faults()
        if chosen.speed_die not in SPEED_DICE:
            faults.append(f"--speed-die: the Speed die has 10 or 12 sides, not {chosen.speed_die}")
        for flag, text in changes.items():
            with faults.noted():
                if text is not None:
                    self._changes[flag] = _for_each(flag, text)
        faults.raise_any()

    def fighters(self, first: Sequence[str], second: Sequence[str]) -> tuple[list[Contender], list[Contender]]:
        """Those that the words mean, with the changes asked for A and for B."""
        found: tuple[list[Contender], list[Contender]] = [], []
        faults = Faults()
        for who, texts in enumerate((first, second)):
            for text in texts:
                with faults.noted():
                    found[who].append(self._fighter(text, who))
        faults.raise_any()
        return found

    def _fighter(self, text: str, who: int) -> Contender:
        key, name, kit = self._find(text)
        faults = Faults()
        for flag, values in self._changes.items():
            if (value := values[who]) is not None:
                (changed,) = vary_band(self.rules, (kit,), flag.removeprefix("trained-"), value)
                causes = [f"--{flag}: {cause}" for _, cause in kit_faults(self.rules, changed)]
                faults += causes
                kit = kit if causes else changed
        faults.raise_any()
        return Contender(key, name, kit)

    def weapons(self) -> list[str]:
        """All but the natural weapons that ship with the game."""
        shipped = Ruleset().weapons
        return [weapon.id for weapon in self.rules.weapons if not (weapon.natural and weapon in shipped)]

    def unusual_options(self) -> list[str]:
        """As a level file would write them."""
        usual, chosen = asdict(Options()), asdict(self.rules.options)
        return [f"{name} = {str(value).lower()}" for name, value in chosen.items() if value != usual[name]]

    def changes(self) -> list[str]:
        """`armour 1`, or `armour 0 against 1`."""
        words = {
            flag: ["as usual" if each is None else str(each) for each in pair] for flag, pair in self._changes.items()
        }
        return [f"{flag.replace('-', ' ')} {' against '.join(dict.fromkeys(pair))}" for flag, pair in words.items()]

    def _find(self, text: str) -> Contender:
        """A kit comes before a name, so that `halberd` is always the standard fighter."""
        try:
            kit = parse_kit(self.rules, text)
        except AtBayError as error:
            return self._named(text, error)
        return Contender(kit_text(kit), kit_name(kit), kit)

    def _named(self, text: str, error: AtBayError) -> Contender:
        from game.files import fighters

        typed = squash(text)
        for id_, man in self._roster.items():
            if typed and typed in (id_, squash(man.name)):
                return Contender(id_, printable(man.name) or f"{weapon_name(man.kit.weapon)} {id_}", man.kit)
        if (saved := fighters.find(text)) and not any(kit_faults(self.rules, saved.kit)):
            return Contender(saved.name, printable(saved.name), saved.kit)
        if self._roster:
            known = [f"{id_} ({printable(man.name) or kit_text(man.kit)})" for id_, man in self._roster.items()]
            raise AtBayError(f"{error}\nnor is it one of the level's fighters: {', '.join(known)}")
        raise error


def _for_each(flag: str, text: str) -> list[int | None]:
    parts = text.split(",")
    try:
        values = [int(part) if part.strip() else None for part in parts]
    except ValueError:
        values = []
    if len(values) not in (1, 2) or not text.strip(", "):
        raise AtBayError(f"--{flag}: give a whole number for both fighters, or two with a comma between, not '{text}'")
    return [values[0], values[-1]]
