"""What the ending remembers: who lived, what was recovered, and which enemies are dead."""

from dataclasses import dataclass

from game.files.progress import Progress
from game.modes.campaign.definition import FOE, Campaign, Chapter, Person


@dataclass(frozen=True, slots=True)
class Fate:
    name: str
    lives: bool
    words: str  # the campaign's own, which may be empty


def band_fates(campaign: Campaign, progress: Progress) -> list[Fate]:
    """The dead first."""
    return [_fate(campaign, member.name, not member.died_at) for member in (*progress.dead, *progress.band)]


def enemy_fates(campaign: Campaign, progress: Progress) -> list[Fate]:
    """Of the named enemies in the battles that the band has won."""
    met = {man.name for chapter in _won(campaign, progress) for man in chapter.level.fighters if man.side == FOE}
    return [_fate(campaign, name, name not in progress.slain) for name in campaign.enemies if name in met]


def prizes(campaign: Campaign, progress: Progress) -> list[Chapter]:
    """The battles whose prize was recovered."""
    bonuses = {victory.battle for victory in progress.victories if victory.bonus}
    return [chapter for chapter in _won(campaign, progress) if chapter.prize and chapter.id in bonuses]


def _won(campaign: Campaign, progress: Progress) -> list[Chapter]:
    return [campaign.by_id[victory.battle] for victory in progress.victories if victory.battle in campaign.by_id]


def _fate(campaign: Campaign, name: str, lives: bool) -> Fate:
    person = campaign.people.get(name, Person())
    return Fate(name, lives, person.lives if lives else person.dies)
