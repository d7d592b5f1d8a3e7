"""Checking a campaign: its faults, and the warnings of `atbay check` on it and on each of its levels."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from game.design.checks import FileCheck, check_draft
from game.design.findings import Finding
from game.errors import AtBayError
from game.files import levels
from game.files.campaign_files import ZIP_SUFFIX, campaign_folder
from game.files.levels.tables import quote
from game.modes.campaign.definition import BAND, FOE, Campaign, Chapter
from game.modes.campaign.read_campaign import read_campaign
from game.rules.notation import nearest


@dataclass(frozen=True)
class CampaignCheck(FileCheck):
    """`faults` has the levels' faults too. `warnings` has only those that are the campaign's own."""

    battles: list[tuple[Chapter, FileCheck]] = field(default_factory=list)  # those whose level can be read

    def to_json(self) -> dict[str, Any]:
        battles = [{"id": each.id, "next": list(each.next), **level.to_json()} for each, level in self.battles]
        return super().to_json() | {"battles": battles}


def is_campaign(name: str) -> bool:
    """Whether an argument of `check` means a campaign. A plain folder does not hide a level of the same name."""
    path = Path(os.path.expanduser(name))
    if not (name.strip() and os.path.isdir(path)):
        return path.suffix.lower() == ZIP_SUFFIX or levels.is_campaign_file(path)
    try:
        return campaign_folder(path) is not None or levels.is_campaign_file(levels.find(name))
    except AtBayError:
        return True


def check_campaign(name: str) -> CampaignCheck:
    """Failure to find or parse it is reported as a fault, not raised."""
    try:
        draft = read_campaign(Path(os.path.expanduser(name)))
    except AtBayError as error:
        return CampaignCheck(name, str(error).split("\n"))
    campaign = draft.campaign
    warnings = [Finding("not-unicode", draft.encoding_warning)] if draft.encoding_warning else []
    return CampaignCheck(
        name,
        list(map(str, draft.faults)),
        campaign.title,
        warnings=warnings if draft.faults else [*warnings, *_warnings(campaign)],
        battles=[
            (chapter, check_draft(level.file, Path(level.file), level))
            for chapter, level in zip(campaign.chapters, draft.levels, strict=True)
            if level
        ],
    )


def _warnings(campaign: Campaign) -> Iterator[Finding]:
    offered = {name for chapter in campaign.chapters if chapter.stop for name in chapter.stop.hands}
    for hand in campaign.hands:
        if hand.member.name not in offered:
            yield Finding("never-for-hire", f"{hand.member.name} is never for hire. Name him in a stop's `hands`.")
    for chapter in campaign.chapters:
        if chapter.stop and not chapter.next:
            yield Finding("stop-at-end", f"The road ends at {quote(chapter.id)}, so the band never uses its stop.")
        if chapter.level.rules.edition == 1:
            text = f"{quote(chapter.id)} is fought under the first edition. For the second, give its level format = 2."
            yield Finding("first-edition", text)
        yield from _misspelt_names(campaign, chapter)


def _misspelt_names(campaign: Campaign, chapter: Chapter) -> Iterator[Finding]:
    """A fighter whose name is nearly that of somebody who is missing from the level."""
    present = {man.name for man in chapter.level.fighters}
    for man in chapter.level.fighters:
        absent = [
            name
            for name in campaign.people
            if name not in present and man.side == (FOE if name in campaign.enemies else BAND)
        ]
        if man.name not in campaign.people and (meant := nearest(man.name, absent)):
            text = f"In {quote(chapter.id)}, {quote(man.name)} is not taken for {quote(meant)}: the names must match."
            yield Finding("near-name", text, (man.at,))
