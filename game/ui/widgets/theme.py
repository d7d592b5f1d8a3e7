"""The colours and sizes that every screen shares. Sizes are in units."""

Colour = tuple[int, int, int] | tuple[int, int, int, int]

CANVAS = (1280, 720)
"""The smallest size that a screen is laid out in."""

INK = (13, 14, 19)
BACK = (19, 21, 28)
SUNKEN = (16, 18, 24)
PANEL = (29, 32, 42)
RAISED = (45, 50, 64)
LINE = (64, 69, 85)

TEXT = (238, 232, 218)
MUTED = (172, 172, 176)
FAINT = (126, 129, 141)
WHITE = (255, 255, 255)

GOLD = (234, 188, 94)
GOOD = (138, 206, 128)
WARN = (242, 166, 80)
BAD = (244, 120, 108)
RED = (232, 98, 78)
BLUE = (134, 194, 250)  # much lighter than RED, so that the two differ in greyscale

SIDES: dict[str, Colour] = {"red": RED, "blue": BLUE}
GROUNDS: dict[str, Colour] = {"tight": (206, 124, 190), "restricted": (238, 200, 104), "open": (138, 206, 128)}

TINY, SMALL, BODY, LARGE, TITLE = 12, 14, 16, 20, 30
PAD, GAP, ROW, RADIUS = 16, 8, 36, 6


def mix(a: Colour, b: Colour, share: float) -> tuple[int, int, int]:
    """`a`, moved that share of the way to `b`."""
    share = min(max(share, 0.0), 1.0)
    return round(a[0] + (b[0] - a[0]) * share), round(a[1] + (b[1] - a[1]) * share), round(a[2] + (b[2] - a[2]) * share)


def alpha(colour: Colour, opacity: int) -> tuple[int, int, int, int]:
    """The colour, with an opacity from 0 to 255."""
    return colour[0], colour[1], colour[2], opacity
