"""The sentences that the campaign's screens share."""

from game.files.progress import Victory
from game.modes.campaign.definition import Chapter
from game.modes.campaign.run import CampaignRun
from game.text.numbers import listed, plural
from game.ui.shell.app import App


def opposition(chapter: Chapter) -> str:
    return f"A {chapter.opponent} leads the foe."


def victory_summary(victory: Victory) -> str:
    when = f"after {plural(victory.setbacks, 'setback')}" if victory.setbacks else "at the first try"
    fallen = f"{listed(list(victory.fallen), 5)} had to be carried." if victory.fallen else "Nobody fell."
    return f"Won in {plural(victory.rounds, 'round')}, {when}. {fallen}"


def toast_error(app: App, campaign: CampaignRun) -> None:
    if error := campaign.take_save_error():
        app.toast(error, bad=True)
