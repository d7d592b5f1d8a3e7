"""Reads a campaign's band, its hands for hire and its named enemies."""

from dataclasses import dataclass, field, replace

from game.files.levels.read_fighters import KIT_KEYS, SKILL_KEYS, read_kit
from game.files.levels.tables import TableReader, normal_key, quote
from game.files.progress import Member
from game.modes.campaign.definition import Hand, Person
from game.modes.campaign.read_values import money, prose, required_name, why_not_owned
from game.rules.items import ITEMS, RULES
from game.rules.kit import Kit, kit_faults, skills_of

MOST_BAND = 8
MOST_HANDS = 12
MOST_ENEMIES = 20
_PERSON_KEYS = ("name", "about", "lives", "dies", "notes")
MEMBER_KEYS = (*_PERSON_KEYS, *KIT_KEYS)
_IN_LEVELS = dict.fromkeys(("side", "at", "stance", "temper", "route", "group"), "in each level where he stands")
_STAND_IN = Kit("dagger")  # for a faulty kit, so that the rest of the file can be checked


@dataclass
class Cast:
    band: list[Member] = field(default_factory=list)
    hands: list[Hand] = field(default_factory=list)
    enemies: dict[str, TableReader] = field(default_factory=dict)
    people: dict[str, Person] = field(default_factory=dict)

    @property
    def friends(self) -> list[str]:
        """The names of the band and the hands."""
        return [name for name in self.people if name not in self.enemies]


def read_cast(top: TableReader, misplaced: dict[str, str]) -> Cast:
    cast = Cast()
    in_kit = misplaced | _IN_LEVELS | dict.fromkeys(SKILL_KEYS, "in his skills, as in skills = { attack = 3 }")
    for table in top.listed("band", MEMBER_KEYS, MOST_BAND, in_kit | {"price": "under a [[hands]] line"}):
        cast.band.append(Member(_enter(cast, table), _kit(table)))
    if not cast.band and ("band",) not in top.collector.guessed:
        top.fault("band", "the band has nobody: give each fighter a [[band]] table, with a name and a weapon")
    for table in top.listed("hands", (*MEMBER_KEYS, "price"), MOST_HANDS, in_kit):
        table.require("price", "30")
        cast.hands.append(Hand(Member(_enter(cast, table), _kit(table)), money(table, "price")))
    in_levels = misplaced | _IN_LEVELS | dict.fromkeys(map(normal_key, KIT_KEYS), _IN_LEVELS["at"])
    for table in top.listed("enemies", _PERSON_KEYS, MOST_ENEMIES, in_levels):
        name = _enter(cast, table)
        if name and (*table.place, "name") not in table.collector.guessed:
            cast.enemies[name] = table
    return cast


def _enter(cast: Cast, table: TableReader) -> str:
    """Add him to the cast's people, and return his name."""
    name = required_name(table, "name", "Hesper")
    person = Person(prose(table, "about"), prose(table, "lives"), prose(table, "dies"))
    if name.casefold() in map(str.casefold, cast.people):
        table.fault("name", f"somebody else is named {quote(name)}: give each a name of his own")
    elif name:
        cast.people[name] = person
    return name


def _kit(table: TableReader) -> Kit:
    """With its skills written out, as a member's must be."""
    kit = read_kit(table, RULES)
    faults = list(kit_faults(RULES, kit))
    for key, weapon in (("weapon", kit.weapon), ("sidearm", kit.sidearm), ("off_hand", kit.off_hand)):
        if weapon in RULES.by_id and weapon not in ITEMS:
            faults.append((key, why_not_owned(weapon)))
    for key, cause in faults:
        if not cause.startswith("there is no weapon"):  # `read_kit` has listed those
            table.fault(key, cause)
    kit = _STAND_IN if faults else kit
    return replace(kit, skills=skills_of(RULES, kit))
