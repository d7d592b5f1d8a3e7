"""Where the band is on the road, where it may go next, and the ways back."""

from dataclasses import replace

from game.errors import AtBayError
from game.files.progress import DIFFICULTIES, Difficulty, Progress
from game.modes.campaign.definition import Campaign, Chapter, Stop

SCOUTED = 2  # battles ahead
PAY_PARTS = 3  # a defeat takes off one part, and the last is always paid


def last_won(campaign: Campaign, progress: Progress) -> Chapter | None:
    """A victory in a battle that the campaign no longer has is passed over."""
    won = (campaign.by_id.get(victory.battle) for victory in reversed(progress.victories))
    return next(filter(None, won), None)


def ways(campaign: Campaign, progress: Progress) -> list[Chapter]:
    """The battles that may be fought next: several at a fork, and none once the campaign is over."""
    if progress.lost_at:
        return []
    last = last_won(campaign, progress)
    return [campaign.by_id[id_] for id_ in last.next] if last else [campaign.chapters[0]]


def next_chapter(campaign: Campaign, progress: Progress) -> Chapter | None:
    """The way that has been chosen, or else the first."""
    open_ = ways(campaign, progress)
    return next((chapter for chapter in open_ if chapter.id == progress.way), open_[0] if open_ else None)


def choose_way(progress: Progress, chapter: Chapter) -> Progress:
    """The choice can be changed until that battle is won."""
    return progress if progress.way == chapter.id else replace(progress, way=chapter.id, places={})


def ahead(campaign: Campaign, progress: Progress, battles: int = SCOUTED) -> list[Chapter]:
    """The battles within so many of the band, along any road, the nearest first."""
    found, step = [], ways(campaign, progress)
    for _ in range(battles):
        found += step
        step = list(dict.fromkeys(campaign.by_id[id_] for chapter in step for id_ in chapter.next))
    return list(dict.fromkeys(found))


def intended(campaign: Campaign, progress: Progress) -> list[Chapter]:
    """The scouted battles, without those that lie only on a way that has been turned down."""
    if progress.way and (chosen := next_chapter(campaign, progress)):
        return [chosen, *(campaign.by_id[id_] for id_ in chosen.next)]
    return ahead(campaign, progress)


def stop_here(campaign: Campaign, progress: Progress) -> Stop | None:
    last = last_won(campaign, progress)
    return last.stop if last and ways(campaign, progress) else None


def pay_for(progress: Progress, chapter: Chapter) -> int:
    """What winning the next battle would pay, without its bonus. A rest cuts it as far as it will go."""
    if progress.difficulty == "forgiving":
        return chapter.pay
    return chapter.pay * (1 if progress.rests else max(1, PAY_PARTS - progress.setbacks)) // PAY_PARTS


def with_camp(progress: Progress) -> Progress:
    """Record things as they stand, as a camp to go back to."""
    return replace(progress, camps=(*progress.camps, replace(progress, camps=())))


def earlier_camps(progress: Progress) -> list[Progress]:
    """The camps to which the band may go back, the oldest first. Each undoes at least one victory."""
    if progress.difficulty == "deadly":
        return []
    return [camp for camp in progress.camps if len(camp.victories) < len(progress.victories)]


def go_back(progress: Progress, camp: Progress) -> Progress:
    """The band as it came to that camp, before it chose spoils or spent anything there."""
    kept = earlier_camps(progress)
    if camp not in kept:
        raise AtBayError("the band cannot go back to that camp")
    back = replace(camp, attempt=progress.attempt + 1, camps=tuple(kept[: kept.index(camp) + 1]))
    return _on_difficulty(back, progress.difficulty)


def easier_difficulties(progress: Progress) -> tuple[Difficulty, ...]:
    return () if progress.lost_at else DIFFICULTIES[: DIFFICULTIES.index(progress.difficulty)]


def made_easier(progress: Progress, difficulty: Difficulty) -> Progress:
    """On the forgiving difficulty all injuries heal. The dead stay dead."""
    if difficulty not in easier_difficulties(progress):
        raise AtBayError("a campaign can only be made easier")
    return _on_difficulty(progress, difficulty)


def _on_difficulty(progress: Progress, difficulty: Difficulty) -> Progress:
    band = tuple(replace(member, injuries=()) if difficulty == "forgiving" else member for member in progress.band)
    return replace(progress, difficulty=difficulty, band=band)
