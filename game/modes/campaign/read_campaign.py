"""Reads a campaign's file and its levels into a draft that lists every fault."""

import os
import re
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from game.files.campaign_files import CampaignFiles, UnusableFile, open_campaign
from game.files.levels import CAMPAIGN_FILE, Draft, FileFault, LevelError
from game.files.levels.drafts import MOST_FAULTS
from game.files.levels.reading import parse_bytes
from game.files.levels.source import decode_text, encoding_warning, fatal_error, read_toml
from game.files.levels.tables import FaultCollector, TableReader, as_int, normal_key, normal_letters, quote
from game.files.storage import NewerFile
from game.modes.campaign.definition import FOE, Campaign
from game.modes.campaign.level_fit import LevelFit
from game.modes.campaign.read_battles import BATTLE_KEYS, STOP_KEYS, read_chapter
from game.modes.campaign.read_people import MEMBER_KEYS, Cast, read_cast
from game.modes.campaign.read_roads import Roads, battles_before, lay_out, read_ids, read_roads
from game.modes.campaign.read_values import MOST_STORY, items, money, one_line, prose, required_name

FORMAT = 2
MOST_BATTLES = 40
_SETTINGS = ("format", "id", "title", "band_name", "prologue", "ending", "lost_ending", "purse", "spare")
KEYS = (*_SETTINGS, "band", "hands", "enemies", "battles", "notes")
_AT_TOP = {normal_key(key): "at the top of the file, above the first [[table]]" for key in _SETTINGS}
_IN_TABLES = {
    **{normal_key(key): "under a [[band]] line" for key in MEMBER_KEYS if key != "name"},
    **{normal_key(key): "under a [[battles]] line" for key in BATTLE_KEYS},
}
_IN_STOP = {key: 'in its stop, as in stop = { name = "The Inn", surgeon = true }' for key in STOP_KEYS if key != "name"}


@dataclass(frozen=True)
class CampaignDraft:
    campaign: Campaign  # fit to play only if there are no faults
    levels: list[Draft | None]  # for each chapter; None if its file cannot be read
    faults: list[FileFault]
    file: str  # the campaign's own, as messages show it
    encoding_warning: str


def read_campaign(path: Path) -> CampaignDraft:
    """Raises only if there is no campaign to read, or it is not TOML, is past a limit or has a newer format."""
    files = open_campaign(path)
    top, warning = _open(files)
    cast = read_cast(top, _AT_TOP)
    tables = top.listed("battles", BATTLE_KEYS, MOST_BATTLES, _AT_TOP | _IN_STOP)
    if not tables and ("battles",) not in top.collector.guessed:
        top.fault("battles", 'there are none: give each a [[battles]] table, with level = "01-ford.toml"')
    ids = read_ids(tables)
    roads = read_roads(tables, ids)
    drafts, level_faults = _read_levels(files, tables, roads, cast)
    _check_enemies(cast, drafts)
    title = required_name(top, "title", "The Salt Road")
    campaign = Campaign(
        key=_key(one_line(top, "id"), title, cast),
        source=Path(os.path.realpath(files.source)),
        title=title,
        band=tuple(cast.band),
        chapters=tuple(
            read_chapter(table, id_, draft, cast, tuple(ids[way] for way in ways), point)
            for table, id_, draft, ways, point in zip(tables, ids, drafts, roads, lay_out(roads), strict=True)
        ),
        people=cast.people,
        band_name=one_line(top, "band_name") or Campaign.band_name,
        prologue=prose(top, "prologue", MOST_STORY),
        ending=prose(top, "ending", MOST_STORY),
        lost_ending=prose(top, "lost_ending", MOST_STORY),
        purse=money(top, "purse"),
        spare=items(top, "spare"),
        hands=tuple(cast.hands),
        enemies=tuple(cast.enemies),
    )
    faults = list(dict.fromkeys([*top.collector.in_order(), *level_faults]))
    if len(faults) > MOST_FAULTS:
        faults[MOST_FAULTS:] = [FileFault(str(path), None, (), f"only the first {MOST_FAULTS} faults are listed")]
    return CampaignDraft(campaign, drafts, faults, top.collector.file, warning)


def _open(files: CampaignFiles) -> tuple[TableReader, str]:
    """The top of the campaign's file, and any warning about its encoding."""
    try:
        file, content = files.read(CAMPAIGN_FILE)
    except UnusableFile as error:
        raise fatal_error(str(files.source), None, str(error)) from None
    text = decode_text(content, file)
    data, index = read_toml(text, file)
    top = TableReader(FaultCollector(file, index, "campaign"), (), data, KEYS, _IN_TABLES)
    if (number := as_int(top.values.get("format")) or 0) > FORMAT:
        raise fatal_error(file, top.collector.line(("format",)), NewerFile.cause("campaign", number, FORMAT))
    top.number("format", FORMAT, 1, FORMAT)
    return top, encoding_warning(content, text)


def _read_levels(
    files: CampaignFiles, tables: list[TableReader], roads: Roads, cast: Cast
) -> tuple[list[Draft | None], list[FileFault]]:
    """Every file is fetched before any is parsed, so that a campaign past its size is refused quickly."""
    contents = [_fetch(files, table) for table in tables]
    drafts: list[Draft | None] = []
    faults: list[FileFault] = []
    for fetched, before in zip(contents, battles_before(roads), strict=True):
        met = {name for index in before for name in _foes(drafts[index]) if name in cast.enemies}
        draft = None
        if fetched and len(faults) <= MOST_FAULTS:
            try:
                draft = parse_bytes(fetched[1], fetched[0], LevelFit(cast.friends, cast.enemies, met).faults)
                faults += draft.faults
            except LevelError as error:
                faults += error.faults
        drafts.append(draft)
    return drafts, faults


def _fetch(files: CampaignFiles, table: TableReader) -> tuple[str, bytes] | None:
    if (*table.place, "level") in table.collector.guessed:
        return None
    try:
        return files.read(table.text("level").strip())
    except UnusableFile as error:
        table.fault("level", str(error))
        return None


def _foes(draft: Draft | None) -> list[str]:
    return [man.name for man in draft.level.fighters if man.side == FOE] if draft else []


def _check_enemies(cast: Cast, drafts: list[Draft | None]) -> None:
    if not drafts or not all(drafts):
        return
    names = dict.fromkeys(name for draft in drafts for name in _foes(draft))
    others = [name for name in names if name and name not in cast.enemies]
    for name, table in cast.enemies.items():
        if name not in names:
            table.fault(
                "name", f"no level has a blue fighter named {quote(name)}", table.collector.nearest(name, others)
            )


def _key(id_: str, title: str, cast: Cast) -> str:
    """A safe file name that is never empty. With no id, the band tells apart two campaigns of one title."""
    identity = [id_] if id_ else [title, *sorted(member.name for member in cast.band)]
    folded = [normal_letters(part).casefold() for part in identity]
    words = "-".join(re.findall("[a-z0-9]+", folded[0])) or "campaign"
    return f"{words[:40]}-{sha256(chr(10).join(folded).encode()).hexdigest()[:10]}"
