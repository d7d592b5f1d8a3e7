"""Applies a level's changes to the text of its file, touching only what changed and the format's number.

The text is cut into blocks, each a table with the comments above it, so that those follow their fighter. tomlkit
edits a block that has changed; the others are copied as they are.
"""

from collections.abc import Callable, MutableMapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import InlineTable

from game.files.levels.drafts import FORMAT, Draft, LevelError
from game.files.levels.read_fighters import EQUIPMENT_KEYS
from game.files.levels.read_weapons import custom_weapon_id
from game.files.levels.reading import parse
from game.files.levels.source import read_toml
from game.files.levels.tables import as_int, normal_key
from game.files.levels.toml_index import Keys, TomlIndex
from game.files.levels.writing import (
    Data,
    fighter_data,
    fighter_text,
    listed_text,
    lists_data,
    new_text,
    pairs_text,
    settings_data,
    table_text,
    tables_data,
    value_text,
)
from game.rules.level import Fighter, Level
from game.rules.ruleset import Ruleset

_Table = MutableMapping[str, Any]
_Patch = Callable[[_Table, Data, Data], None]
T = TypeVar("T")


class _Entry(NamedTuple):
    """A table of a [[list]], as it is to be."""

    origin: int | None  # its place in the old list; None if it is new
    data: Data
    text: str  # for when it is new


@dataclass
class _Block:
    name: str  # the `normal_key` of the top-level table; "" for the keys above the first table
    index: int | None  # in a [[list]] of tables
    above: str  # blank lines and comments
    body: str

    def edit(self, change: Callable[[_Table], None]) -> None:
        document = tomlkit.parse(self.body)
        change(document)
        self.body = document.as_string().rstrip("\n") + "\n"


def patched_text(level: Level, over: Draft) -> str:
    """If the old text cannot be patched (say, `fighters = 3`), it is kept as comments under a newly written level."""
    fresh = new_text(level)
    with suppress(LevelError, TOMLKitError, LookupError, TypeError, AttributeError):
        text = _apply_changes(level, over)
        read = parse(text).level
        if read == level or read.with_objectives() == parse(fresh).level.with_objectives():
            return text
    return f"{fresh}\n# The file as it was typed:\n#\n{_commented(over.text)}"


def _apply_changes(level: Level, over: Draft) -> str:
    blocks, tail = _blocks(over.text)
    old, typed = over.level, read_toml(over.text, over.file)[0]
    _raise_format(blocks[0], typed)
    if (before := settings_data(old)) != (after := settings_data(level)):
        blocks[0].edit(lambda top: _patch(top, before, after))
    if old.fighters != level.fighters or old.rules != level.rules:
        _patch_fighters(blocks, old, level)
    # The objectives keep the form that the file gave them. If it had none, one alone is written as [objective].
    was_apart = _key_as_typed(typed, "objective") in typed
    apart = was_apart or (_key_as_typed(typed, "objectives") not in typed and len(level.objectives) == 1)
    old_lists = lists_data(old, was_apart)
    for name, entries in lists_data(level, apart).items():
        if old_lists[name] != entries:
            _patch_entries(blocks, name, old_lists[name], entries)
    old_tables, tables = tables_data(old, was_apart), tables_data(level, apart)
    typed_rules = typed.get(_key_as_typed(typed, "rules"))
    if not (isinstance(typed_rules, dict) and _key_as_typed(typed_rules, "edition") in typed_rules):
        old_tables["rules"].pop("edition", None)  # only the old format implied it, so it must now be written
    for name, after in tables.items():
        if old_tables[name] != after:
            _patch_table(blocks, name, old_tables[name], after)
    return "".join(block.above + block.body for block in blocks) + tail


def _raise_format(top: _Block, typed: _Table) -> None:
    key = _key_as_typed(typed, "format")
    if key not in typed:
        lines = top.body.splitlines(keepends=True)
        first_key = next((at for at, line in enumerate(lines) if line.strip()[:1] not in ("", "#")), len(lines))
        top.body = "".join([*lines[:first_key], pairs_text({"format": FORMAT}), *lines[first_key:]])
    elif as_int(typed[key]) != FORMAT:
        top.edit(lambda table: _patch(table, {}, {"format": FORMAT}))


def _blocks(text: str) -> tuple[list[_Block], str]:
    """The blocks, and the comments after the last. A subtable is part of its table's block."""
    toml, lines = TomlIndex(text), [f"{line}\n" for line in text.removesuffix("\n").split("\n")]
    starts = [header.line for header in toml.headers] + [len(lines) + 1]
    ends = [toml.end_of_value_before(start) for start in starts]
    for number, start in enumerate(starts[:-1]):
        # Comments before the first blank line belong to the table above.
        gap = [line.strip() for line in lines[ends[number] : start - 1]]
        ends[number] += gap.index("") if "" in gap else 0
    blocks = [_Block("", None, "", "".join(lines[: ends[0]]))]
    owners: dict[Keys, _Block] = {}
    for number, header in enumerate(toml.headers):
        above, body = "".join(lines[ends[number] : header.line - 1]), "".join(lines[header.line - 1 : ends[number + 1]])
        index = header.keys[1] if len(header.keys) > 1 and isinstance(header.keys[1], int) else None
        owner = header.keys[: 1 if index is None else 2]
        if owner in owners:
            owners[owner].body += above + body
        else:
            owners[owner] = _Block(normal_key(str(owner[0])), index, above, body)
            blocks.append(owners[owner])
    return blocks, "".join(lines[ends[-1] :])


def _patch_table(blocks: list[_Block], name: str, before: Data, after: Data) -> None:
    top = tomlkit.parse(blocks[0].body)
    block = blocks[0] if _key_as_typed(top, name) in top else next((each for each in blocks if each.name == name), None)

    def change(document: _Table) -> None:
        key = _key_as_typed(document, name)
        if name in ("objective", "props") and not after:
            del document[key]
        elif not isinstance(document[key], dict):
            document[key] = _item(after)
        elif name == "weapons":
            _patch_weapons(document[key], before, after, inline=block is blocks[0])
        else:
            _patch(document[key], before, after)

    if block is None:
        blocks.append(_Block(name, None, "\n", table_text(name, after)))
    elif name in ("objective", "props") and not after and block.name:
        blocks.remove(block)
    elif block.index is not None:  # [[objective]], which could not be read: it stays, as a comment
        for each in (each for each in blocks if each.name == name):
            each.body = _commented(each.body)
        blocks.append(_Block(name, None, "\n", table_text(name, after)))
    else:
        block.edit(change)


def _commented(text: str) -> str:
    return "".join(f"# {line}".rstrip() + "\n" for line in text.removesuffix("\n").split("\n"))


def _patch_weapons(table: _Table, before: Data, after: Data, inline: bool) -> None:
    typed = {custom_weapon_id(Ruleset(), name): name for name in table}
    for id_ in before.keys() - after.keys():
        del table[typed[id_]]
    for id_, weapon in after.items():
        if id_ not in before:
            table[typed.get(id_, id_)] = _item(weapon) if inline else weapon
        elif weapon != before[id_]:
            entry = table[typed[id_]]
            if weapon["reach"] != before[id_]["reach"]:
                _patch(entry, {"reach_min": 0, "reach_max": 0}, {})
            _patch(entry, before[id_], weapon)


def _patch_fighters(blocks: list[_Block], old: Level, level: Level) -> None:
    def similarity(a: Fighter, b: Fighter) -> int:
        same_name = a.name == b.name
        clues = ((8, same_name and a.name), (4, a.at == b.at), (2, same_name and a.kit == b.kit), (1, a.side == b.side))
        return sum(weight for weight, holds in clues if holds)

    entries = [
        _Entry(origin, fighter_data(level.rules, fighter), fighter_text(level.rules, fighter))
        for origin, fighter in zip(_origins(old.fighters, level.fighters, similarity), level.fighters, strict=True)
    ]
    before = [fighter_data(old.rules, fighter) for fighter in old.fighters]
    _patch_list(blocks, "fighters", before, entries, _patch_fighter)


def _patch_entries(blocks: list[_Block], name: str, before: list[Data], after: list[Data]) -> None:
    """For doors, events and objectives."""

    def similarity(a: Data, b: Data) -> int:
        return 1 + 2 * sum(b.get(key) == value for key, value in a.items()) + (100 if a == b else 0)

    origins = _origins(before, after, similarity)
    entries = [_Entry(origin, data, listed_text(name, data)) for origin, data in zip(origins, after, strict=True)]
    _patch_list(blocks, name, before, entries, _patch)


def _patch_list(blocks: list[_Block], name: str, before: list[Data], entries: list[_Entry], patch: _Patch) -> None:
    top = tomlkit.parse(blocks[0].body)
    if (key := _key_as_typed(top, name)) in top:
        blocks[0].edit(lambda top: _patch_inline_list(top[key], before, entries, patch))
        return
    slots = [number for number, block in enumerate(blocks) if block.name == name and block.index is not None]
    typed = [blocks[slot] for slot in slots]
    header = typed[0].body.partition("]]")[0].strip() + "]]" if typed else f"[[{name}]]"  # it may be [[Fighters]]
    new_blocks = []
    for origin, data, text in entries:
        if origin is None:
            new_blocks.append(_Block(name, 0, "\n", text.replace(f"[[{name}]]", header, 1)))
            continue
        new_blocks.append(block := typed[origin])
        if before[origin] != data:
            document = tomlkit.parse(block.body)
            patch(next(iter(document.values()))[0], before[origin], data)
            block.body = document.as_string().rstrip("\n") + "\n"
    # Entries fill the old blocks' positions among the other tables; any extra ones go in the last position.
    for number, slot in reversed(list(enumerate(slots))):
        blocks[slot : slot + 1] = new_blocks[number:] if slot == slots[-1] else new_blocks[number : number + 1]
    if not slots:
        place = 1 if name == "fighters" else len(blocks)
        blocks[place:place] = new_blocks


def _patch_inline_list(array: Any, before: list[Data], entries: list[_Entry], patch: _Patch) -> None:
    """For `fighters = [{ ... }, { ... }]`."""
    places = list(range(len(before)))
    for gone in sorted(set(places) - {entry.origin for entry in entries}, reverse=True):
        del array[gone], places[gone]
    for number, (origin, data, _) in enumerate(entries):
        if origin is None:
            array.insert(number, _item(data))
            places.insert(number, -1)
            continue
        if (place := places.index(origin)) != number:
            array.insert(number, array.pop(place))
            places.insert(number, places.pop(place))
        if not isinstance(array[number], dict):
            array[number] = _item(data)
        elif before[origin] != data:
            patch(array[number], before[origin], data)


def _origins(old: Sequence[T], new: Sequence[T], similarity: Callable[[T, T], int]) -> list[int | None]:
    """For each new entry, the index of the most similar old one, or None if it was added.

    A similarity of 3 is a match, and so is one of 1 between entries in the same place.
    """
    origins: list[int | None] = [None] * len(new)
    pairs = sorted((-similarity(a, b), abs(i - j), i, j) for i, a in enumerate(old) for j, b in enumerate(new))
    taken = set()
    for negated_score, apart, i, j in pairs:
        score = -negated_score
        kept_its_place = score == 1 and apart == 0 and len(old) == len(new)
        if (score >= 3 or kept_its_place) and origins[j] is None and i not in taken:
            origins[j] = i
            taken.add(i)
    return origins


def _patch_fighter(table: _Table, before: Data, after: Data) -> None:
    before = dict(before)
    if any(before.get(key) != after.get(key) for key in EQUIPMENT_KEYS):
        # Force these keys to be rewritten: default skills depend on the weapons, and `weapon` may hold a whole kit.
        whole_kit = set(str(table.get(_key_as_typed(table, "weapon"), ""))) & set("+/")
        before |= dict.fromkeys((*EQUIPMENT_KEYS, "skills") if whole_kit else ("skills",), ...)
    _patch(table, before, after)


def _patch(table: _Table, before: Data, after: Data) -> None:
    for key in after | before:
        typed = _key_as_typed(table, key)
        if key not in after:
            if typed in table:
                del table[typed]
        elif before.get(key) != after[key]:
            if isinstance(table.get(typed), dict) and not isinstance(table[typed], InlineTable):
                del table[typed]
            table[typed] = _item(after[key])


def _key_as_typed(table: _Table, key: str) -> str:
    """The key as the file spells it, if it is there."""
    return next((typed for typed in table if normal_key(typed) == normal_key(key)), key)


def _item(value: object) -> Any:
    return tomlkit.value(value_text(value))
