"""The files of a campaign, in a folder or a zip. Nothing is extracted, and nothing outside it is read."""

from pathlib import Path

from game.files.levels.drafts import MOST_BYTES
from game.files.levels.finding import CAMPAIGN_FILE
from game.files.storage import read_bytes


class CampaignFiles:
    def __init__(self, path: Path) -> None:
        self.source = path.parent if path.name == CAMPAIGN_FILE else path

    def shown(self, name: str) -> str:
        return str(self.source / name)

    def read(self, name: str) -> bytes:
        return read_bytes(self.source / name, MOST_BYTES)
