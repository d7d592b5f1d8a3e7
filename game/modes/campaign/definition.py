"""The campaign as it is shipped: its band, its story, and what each battle has beyond its level file."""

import tomllib
from dataclasses import dataclass
from functools import cache, cached_property

from game.ai.commanders import Opponent
from game.files import levels
from game.files.plain_data import decode
from game.files.progress import Member
from game.paths import ASSETS, LEVELS
from game.rules.level import Level, Side
from game.rules.terrain import Tile

BAND: Side = "red"
FOE: Side = "blue"
FOLDER = ASSETS / "campaign"


@dataclass(frozen=True)
class Chapter:
    file: str
    opponent: Opponent
    on_map: tuple[int, int]
    deploy: tuple[tuple[int, int, int, int], ...]  # blocks of tiles: left, top, right, bottom
    question: str
    advice: str
    aftermath: str

    @property
    def id(self) -> str:
        """The key in stored progress. It leaves out the number, so that battles can be inserted later."""
        return self.file.partition("-")[2]

    @cached_property
    def level(self) -> Level:
        """The level file, whose band is armed and placed as advised, with about the skill it will have by then."""
        return levels.load(LEVELS / "campaign" / f"{self.file}{levels.SUFFIX}")

    @cached_property
    def zone(self) -> frozenset[Tile]:
        """The tiles on which the band may be deployed."""
        names = {member.name for member in load_campaign().band}
        taken = {man.at for man in self.level.fighters if man.side != BAND or man.name not in names}
        blocks = (
            (x, y)
            for left, top, right, bottom in self.deploy
            for x in range(left, right + 1)
            for y in range(top, bottom + 1)
        )
        return frozenset(filter(self.level.board.is_floor, blocks)) - taken


@dataclass(frozen=True)
class CampaignDefinition:
    title: str
    band_name: str
    prologue: str
    ending: str
    band: tuple[Member, ...]
    about: dict[str, str]  # a one-line description of each member, by name
    chapters: tuple[Chapter, ...]

    def chapter(self, id_: str) -> Chapter | None:
        return next((chapter for chapter in self.chapters if chapter.id == id_), None)


@cache
def load_campaign() -> CampaignDefinition:
    read: CampaignDefinition = decode(
        CampaignDefinition, tomllib.loads((FOLDER / "campaign.toml").read_text(encoding="utf-8"))
    )
    return read
