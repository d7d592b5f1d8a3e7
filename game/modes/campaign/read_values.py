"""Reads the kinds of value that only a campaign's file has, each within its limit."""

from collections.abc import Collection

from game.errors import AtBayError, printable
from game.files.levels.tables import TableReader, normal_key, normal_letters, quote
from game.rules.items import ITEMS, RULES
from game.rules.notation import weapon_id

MOST_SHILLINGS = 9_999
MOST_ITEMS = 40  # in one list
MOST_NAME = 40  # characters, as are the next two
MOST_LINE = 400
MOST_STORY = 2_000


def money(table: TableReader, key: str) -> int:
    return table.number(key, 0, 0, MOST_SHILLINGS)


def prose(table: TableReader, key: str, most: int = MOST_LINE) -> str:
    return _within(table, key, "\n".join(map(printable, table.prose(key).split("\n"))), most)


def one_line(table: TableReader, key: str, most: int = MOST_NAME) -> str:
    return _within(table, key, printable(table.text(key)).strip(), most)


def required_name(table: TableReader, key: str, example: str) -> str:
    table.require(key, f'"{example}"')
    name = one_line(table, key)
    if not name and (*table.place, key) not in table.collector.guessed:
        table.fault(key, f'is empty: write, for example, {key} = "{example}"')
    return name


def texts(table: TableReader, key: str) -> list[str]:
    """A list of texts, or just one."""
    typed = table.values.get(key, [])
    listed = typed if isinstance(typed, list) else [typed]
    if len(listed) > MOST_ITEMS:
        table.fault(key, f"it lists {len(listed)}, and the limit is {MOST_ITEMS}")
        return []
    for each in listed:
        if not isinstance(each, str):
            table.fault(key, f"must list text in quotes, not {quote(each)}")
    return [each.strip() for each in listed if isinstance(each, str)]


def one_of_known(table: TableReader, key: str, typed: str, known: Collection[str], what: str) -> str | None:
    """The known name that was typed, whatever its case and punctuation. Any other is a fault."""
    alike = [typed] if typed in known else [name for name in known if normal_key(name) == normal_key(typed) != ""]
    if len(alike) == 1:
        return alike[0]
    table.fault(key, f"there is no {what} {quote(typed)}", table.collector.nearest(typed, list(known)))
    return None


def items(table: TableReader, key: str) -> tuple[str, ...]:
    return tuple(item for typed in texts(table, key) if (item := _item(table, key, typed)))


def why_not_owned(weapon: str) -> str:
    return f"'{weapon}' is a beast's own weapon, which the band cannot own"


def _item(table: TableReader, key: str, typed: str) -> str | None:
    try:
        weapon = weapon_id(RULES, normal_letters(typed[:80]))
    except AtBayError:
        return one_of_known(table, key, typed, ITEMS, "item")
    if weapon not in ITEMS:
        table.fault(key, why_not_owned(weapon))
        return None
    return weapon


def _within(table: TableReader, key: str, text: str, most: int) -> str:
    if len(text) > most:
        table.fault(key, f"it has {len(text):,} characters, and the limit is {most:,}")
    return text[:most]
