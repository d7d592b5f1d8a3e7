"""The keys of the campaign's screens."""

from game.ui.shell.keys import KeyAction, declare


def _key(id: str, name: str, *keys: str, pad: str | None = None) -> KeyAction:
    return declare(f"campaign.{id}", name, *keys, group="Campaign", pad=pad)


GO_ON = _key("go-on", "Go on, or fight", "space", pad="start")
NEXT = _key("next", "Next fighter, or battle", "e", pad="rt")
LAST = _key("last", "Previous fighter, or battle", "q", pad="lt")
BAND = _key("band", "The band", "b")
STOP = _key("stop", "The stop", "m")
SCOUT = _key("scout", "Scout ahead", "s")
WAYS_BACK = _key("ways-back", "The ways back", "w")
REST = _key("rest", "Rest the band", "r")
SIT_OUT = _key("sit-out", "Sit the battle out, or join it", "x", pad="y")
ADVICE = _key("advice", "Advice", "h", pad="x")
UNDO = _key("undo", "Undo", "ctrl+z")
CHOICES = [_key(f"choice-{number}", f"Way, difficulty, trait or step {number}", str(number)) for number in (1, 2, 3)]
WAYS = {
    _key(name, f"Place a fighter further {name}", name, pad=name): way
    for name, way in (("left", (-1, 0)), ("right", (1, 0)), ("up", (0, -1)), ("down", (0, 1)))
}
