"""Reads a campaign from its folder or zip, and keeps the list of those that the player has opened."""

from dataclasses import replace
from functools import cache
from pathlib import Path

from game.files import storage
from game.files.campaign_files import CampaignFiles
from game.files.levels import CAMPAIGN_FILE, LevelError
from game.files.levels.reading import parse_bytes
from game.files.levels.source import decode_text, read_toml
from game.files.levels.tables import FaultCollector, TableReader
from game.modes.campaign.definition import Campaign
from game.modes.campaign.read_battles import BATTLE_KEYS, read_chapter
from game.modes.campaign.read_people import read_cast
from game.modes.campaign.read_roads import battle_id, lay_out, read_roads
from game.modes.campaign.read_values import MOST_STORY, items, money, one_line, prose, required_name
from game.paths import ASSETS, LEVELS
from game.rules.notation import squash

_KEYS = (
    "format", "id", "title", "band_name", "prologue", "ending", "purse", "spare", "band", "hands", "enemies", "battles",
)  # fmt: skip


def load_campaign(path: Path) -> Campaign:
    files = CampaignFiles(path)
    file = files.shown(CAMPAIGN_FILE)
    data, index = read_toml(decode_text(files.read(CAMPAIGN_FILE), file), file)
    collector = FaultCollector(file, index, "campaign")
    top = TableReader(collector, (), data, _KEYS)
    cast = read_cast(top, {})
    tables = top.listed("battles", BATTLE_KEYS, 40, {})
    names = [table.text("level") for table in tables]
    ids = list(map(battle_id, names))
    roads = read_roads(tables, ids)
    levels = [parse_bytes(files.read(name), files.shown(name)).faultless() for name in names]
    title = required_name(top, "title", "Back Pay")
    campaign = Campaign(
        key=squash(title),
        source=files.source,
        title=title,
        band=tuple(cast.band),
        chapters=tuple(
            read_chapter(table, id_, level, cast, tuple(ids[way] for way in ways), point)
            for table, id_, level, ways, point in zip(tables, ids, levels, roads, lay_out(roads), strict=True)
        ),
        people=cast.people,
        band_name=one_line(top, "band_name") or Campaign.band_name,
        prologue=prose(top, "prologue", MOST_STORY),
        ending=prose(top, "ending", MOST_STORY),
        purse=money(top, "purse"),
        spare=items(top, "spare"),
        hands=tuple(cast.hands),
        enemies=tuple(cast.enemies),
    )
    if collector.faults:
        raise LevelError(collector.in_order())
    return campaign


@cache
def shipped_campaign() -> Campaign:
    return replace(load_campaign(LEVELS / "campaign"), key="", picture=ASSETS / "campaign" / "map.svg")


def known_campaigns() -> list[Path]:
    return sorted(path.parent for path in storage.folder("campaigns").glob(f"*/{CAMPAIGN_FILE}"))


def remember(campaign: Campaign) -> None:
    """List it among the known campaigns."""
