"""Loads a campaign, and lists those of the player's own."""

import warnings
from dataclasses import replace
from functools import cache
from pathlib import Path

from game.errors import AtBayWarning
from game.files import known_campaigns as known
from game.files.levels import LevelError
from game.modes.campaign.definition import Campaign
from game.modes.campaign.read_campaign import read_campaign
from game.paths import ASSETS, LEVELS
from game.threads import ENGINE_LOCK

SHIPPED = LEVELS / "campaign"


def load_campaign(path: Path) -> Campaign:
    """From its folder, its `campaign.toml` or its zip. Raises an AtBayError that lists every fault."""
    with ENGINE_LOCK:
        draft = read_campaign(path)
    if draft.encoding_warning:
        warnings.warn(f"{draft.file}: {draft.encoding_warning}", AtBayWarning, stacklevel=2)
    for level in filter(None, draft.levels):
        level.warn()
    if draft.faults:
        raise LevelError(draft.faults)
    if draft.campaign.source == SHIPPED.resolve():
        return replace(draft.campaign, key="", picture=ASSETS / "campaign" / "map.svg")
    return draft.campaign


@cache
def shipped_campaign() -> Campaign:
    return load_campaign(SHIPPED)


def known_campaigns() -> list[Path]:
    """The folders and zips that have been opened, the latest first, and then those in the `campaigns` folder."""
    return known.known()


def remember(campaign: Campaign) -> None:
    """List it among the known campaigns, unless it is the shipped one. Raises StorageError if that cannot be saved."""
    if campaign.key:
        known.add(campaign.key, campaign.source)
