"""What the fighters of a level are called, whether or not its designer named them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle

from game.rules.level import Fighter, Level, Side

_MEN: dict[Side, list[str]] = {
    "red": "Aldous Wat Edric Hob Osric Giles Dunstan Ulric Col Kenric Alwin Godric Eadwin Hew Wystan Odo".split(),  # noqa: SIM905
    "blue": "Bertran Remy Piers Thibaut Jory Lucan Milo Ferrand Savary Ivo Nicol Yves Bastien Raoul Perrin Tancred".split(),  # noqa: SIM905, E501
}
_STEMS = "Ald Ber Rain Gal Os Sig Theo Wil Ang Ever Lam Nor Ed Gun Hum Ran Ful Ar Hal Tan Gis Mal Dag".split()  # noqa: SIM905
_ENDINGS = "ric bert win mund frey vard stan mer bald helm wulf".split()  # noqa: SIM905
STRANGERS = tuple(_STEMS[at % len(_STEMS)] + _ENDINGS[at % len(_ENDINGS)] for at in range(len(_STEMS) * len(_ENDINGS)))
"""Men's names. The two lengths share no factor, so each pairing comes once, and neighbours differ in both halves."""
_STRANGERS_PER_BATTLE = 16
_BEASTS = {"teeth": "Wolf", "claws": "Bear", "scorpion-claws": "Scorpion"}
_LONGEST_NAME = 40
_TITLES = frozenset(
    "the a an old young big little sir dame lord lady captain sergeant master brother sister father mother".split()  # noqa: SIM905
)


def names_of(level: Level) -> dict[str, str]:
    """A display name for each fighter id. Fighters who would share a name are numbered.

    Hidden fighters change nobody else's name.
    """
    open_ = {id_: man for id_, man in level.roster.items() if id_ not in level.hidden}
    taken = {fighter.name for fighter in open_.values()}
    spare = {side: [name for name in names if name not in taken] or names for side, names in _MEN.items()}
    given = {
        id_: " ".join(fighter.name.split())[:_LONGEST_NAME]
        or creature_name(level, fighter)
        or spare[fighter.side][(int(id_[1:]) - 1) % len(spare[fighter.side])]
        for id_, fighter in (open_ | level.roster).items()
    }
    counts, open_counts, seen = Counter(given.values()), Counter(given[id_] for id_ in open_), Counter[str]()
    names = {}
    for id_, name in given.items():
        seen[name] += 1
        names[id_] = f"{name} {seen[name]}" if (open_counts if id_ in open_ else counts)[name] > 1 else name
    return names


def with_strangers_named(level: Level, battles_before: int, taken: Sequence[str] = ()) -> Level:
    """For a run of battles: the nameless men get names that those of the battles before did not have."""
    used = {*taken, *(man.name for man in level.fighters)}
    start = battles_before * _STRANGERS_PER_BATTLE % len(STRANGERS)
    spare = cycle([name for name in STRANGERS[start:] + STRANGERS[:start] if name not in used] or STRANGERS)
    nameless = [id_ for id_, man in level.roster.items() if not (man.name or creature_name(level, man))]
    drawn = {id_: next(spare) for id_ in sorted(nameless, key=level.hidden.__contains__)}  # no gap betrays an ambush
    fighters = (replace(man, name=drawn.get(id_, man.name)) for id_, man in level.roster.items())
    return replace(level, fighters=tuple(fighters))


def shorter_names(name: str) -> list[str]:
    """The name, and ever shorter forms that still tell who he is: `The Prior`, `Prior`; `Sir Guy the Red`, `Guy`."""
    words = name.split()
    while len(words) > 1 and words[0].casefold() in _TITLES and not words[1].isdigit():
        del words[0]
    return list(dict.fromkeys((name, " ".join(words), *words[:1])))


def creature_name(level: Level, fighter: Fighter) -> str:
    """`Wolf`, `Troll`; empty for a man."""
    if fighter.figure not in (None, "man"):
        return str(fighter.figure).capitalize()
    weapon = level.rules.by_id.get(fighter.kit.weapon)
    return _BEASTS.get(weapon.id, "Beast") if weapon and weapon.natural else ""
