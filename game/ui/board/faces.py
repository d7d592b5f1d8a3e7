"""Each fighter's own face. It follows from his name, so it outlasts a change of weapon, of side or of level."""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from itertools import product
from random import Random
from typing import Any, NamedTuple

from game.rules.level import SIDES, Figure, Level, Size
from game.text.names import STRANGERS, names_of
from game.ui.board.palette import FIGURES, HEX
from game.ui.board.sprites import Art

_FACES: dict[str, Any] = FIGURES["faces"]
_MEN = frozenset((*_FACES["men"], *STRANGERS))
_SKINS, _HAIRS = (sum(group.startswith(kind) for group in HEX) for kind in ("skin-", "hair-"))


class Face(NamedTuple):
    head: str  # a file in heads/
    feature: str = ""  # a file in faces/
    skin: int = 0
    hair: int = 0
    figure: Figure | None = None  # these two are as his level gives them
    size: Size = "normal"

    def art(self, x: int, y: int) -> Art:
        parts = [f"heads/{self.head}", *([f"faces/{self.feature}"] if self.feature else [])]
        return tuple((f"{part}:skin-{self.skin}:hair-{self.hair}", x, y) for part in parts)


_PEOPLE = {name: Face(**entry) for name, entry in FIGURES["people"].items()}


@lru_cache(maxsize=4)
def faces_of(level: Level) -> Mapping[str, Face]:
    """By fighter id. No two in a band have the same head until the heads run out, nor the same face after that.

    Hidden fighters change nobody else's face.
    """
    names = names_of(level)
    found: dict[str, Face] = {}
    for side in SIDES:
        band = {id_: (names[id_], not man.name) for id_, man in level.roster.items() if man.side == side}
        for ids in (sorted(band, key=level.hidden.__contains__), [id_ for id_ in band if id_ not in level.hidden]):
            found |= zip(ids, _band_faces(tuple(band[id_] for id_ in ids)), strict=True)
    return {id_: found[id_]._replace(figure=man.figure, size=man.size) for id_, man in level.roster.items()}


def face_of(name: str) -> Face:
    """The face that goes with a name, unless an earlier member of his band has taken its head."""
    return _band_faces(((name, False),))[0]


def named_faces(names: Sequence[str]) -> dict[str, Face]:
    """By name, the faces of a band that a level lists in that order."""
    return dict(zip(names, _band_faces(tuple((name, False) for name in names)), strict=True))


@lru_cache(maxsize=64)
def _band_faces(band: tuple[tuple[str, bool], ...]) -> tuple[Face, ...]:
    """`band` is each one's name, and whether it is a stock name. Those are all men's."""
    chosen = {name: _PEOPLE[name] for name, _ in band if name in _PEOPLE}
    for name, stock in band:
        if name not in chosen:
            chosen[name] = _unused_face(name, stock or name in _MEN, chosen.values())
    return tuple(chosen[name] for name, _ in band)


def _unused_face(name: str, man: bool, used: Collection[Face]) -> Face:
    random = Random(name.encode(errors="replace"))

    def shuffled(options: list[Any]) -> list[Any]:
        return sorted(options, key=lambda _: random.random())

    heads = shuffled(_FACES["open"] + (_FACES["mens"] if man else []))
    features = shuffled(_FACES["beards" if man else "features"])
    skins, hair = shuffled(list(range(_SKINS))), int(random.random() * _HAIRS)
    worn, seen = {face.head for face in used}, {face[:3] for face in used}
    for head in heads + _FACES["closed"]:
        if head not in worn:
            return Face(head, features[0] if head in heads else "", skins[0], hair)
    faces = (Face(head, feature, skin, hair) for feature, skin, head in product(features, skins, heads))
    return next((face for face in faces if face[:3] not in seen), Face(heads[0]))
