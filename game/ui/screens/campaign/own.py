"""Own campaigns: those opened before, and opening a folder or a zip."""

import os
from contextlib import suppress
from functools import partial
from pathlib import Path

import pygame
from pygame import Rect

from game.errors import AtBayError
from game.files import progress, storage
from game.files.levels import CAMPAIGN_FILE
from game.modes.campaign.definition import Campaign
from game.modes.campaign.reading import known_campaigns, load_campaign, remember
from game.text.numbers import listed, plural
from game.ui.parts.file_browser import FileBrowser
from game.ui.screens.campaign.scene import CampaignScene
from game.ui.shell.app import App
from game.ui.shell.scene import Scene
from game.ui.widgets import Ui, cut_bottom, cut_left, cut_right, cut_top, theme

_WHAT = f"A campaign is a folder, or a zip, of levels and one {CAMPAIGN_FILE}."
_HOW = (
    f"{_WHAT} Each has progress of its own.\n\nOpen one, or drop it on this window. The manual shows how to make one."
)


def open_campaign(app: App, path: Path) -> None:
    """Raises AtBayError if there is no sound campaign there."""
    campaign = load_campaign(path)
    try:
        remember(campaign)
    except storage.StorageError as error:
        app.toast(f"The menu will not list this campaign. {error}", bad=True)
    app.push(CampaignScene(app, campaign))


class CampaignBrowser(FileBrowser):
    note = f"{_WHAT} Choose the folder or the zip."

    def __init__(self, app: App) -> None:
        own = storage.folder("campaigns")
        start = own if any(path.parent == own for path in known_campaigns()) else Path("~")
        super().__init__(app, "Open a campaign", start, partial(open_campaign, app), suffixes=(".zip", CAMPAIGN_FILE))
        self.places = {"My campaigns": own} | self.general_places

    def is_choice(self, folder: Path) -> bool:
        return os.path.isfile(folder / CAMPAIGN_FILE)


class OwnCampaignsScene(Scene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.resume()

    def resume(self) -> None:
        self.paths, self.index = known_campaigns(), 0
        self._read: dict[Path, tuple[Campaign | None, str]] = {}  # with its progress in words, or else its fault

    def handle(self, event: pygame.Event) -> bool:
        if event.type == pygame.DROPFILE:
            open_campaign(self.app, Path(event.file))
        return False

    def draw(self, ui: Ui) -> None:
        body, paths = ui.page("Own campaigns"), self.paths
        left = cut_left(body, 460, 20)
        place = cut_bottom(left, 48, 10)
        picked, opened = ui.listbox(
            left, "campaigns", paths, self.index, lambda path: path.name,
            caption=lambda path: str(path.parent), row_height=52, autofocus=bool(paths),
        )  # fmt: skip
        self.index = picked or 0
        if ui.button(place, "Open a folder or zip…", icon="editor/folder", primary=not paths, autofocus=not paths):
            self.app.push(CampaignBrowser(self.app))
        if not paths:
            ui.paragraph(ui.panel(body), _HOW, theme.LARGE, theme.MUTED, terms=False)
            return
        path, row = paths[self.index], cut_bottom(body, 48, 10)
        if path not in self._read:
            self._read[path] = _read(path)
        _draw_summary(ui, ui.panel(body), *self._read[path])
        if ui.button(cut_right(row, 190), "Play", primary=True, size=20) or opened:
            open_campaign(self.app, path)


def _read(path: Path) -> tuple[Campaign | None, str]:
    try:
        campaign = load_campaign(path)
    except AtBayError as error:
        return None, str(error)
    with suppress(AtBayError):
        stored = progress.load(campaign.key)
        return campaign, f"{plural(len(stored.victories), 'battle')} won so far" if stored else "Not begun"
    return campaign, "Its progress cannot be read"


def _draw_summary(ui: Ui, room: Rect, campaign: Campaign | None, state: str) -> None:
    if campaign:
        ui.label(cut_top(room, 40, 4), campaign.title, 30, theme.GOLD, title=True, terms=False)
        band = listed([member.name for member in campaign.band], 5)
        line = f"{plural(len(campaign.chapters), 'battle')}, with {band}. {state}."
        cut_top(room, ui.paragraph(room, line, colour=theme.MUTED, terms=False), 12)
    else:
        ui.heading(cut_top(room, 24, 6), "This campaign cannot be opened", theme.WARN)
    with ui.scroll(room, "about") as inner:
        cut_top(inner, ui.paragraph(inner, campaign.prologue if campaign else state, 17, terms=False))
