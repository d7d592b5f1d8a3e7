"""The matrix of duels as a picture, drawn with no display."""

from collections.abc import Sequence
from io import BytesIO
from statistics import fmean

import pygame

from game.odds.matrix import Matrix
from game.odds.position import Odds
from game.text.chances import points
from game.ui.widgets import fonts, theme

_CELL, _MARGIN, _GAP, _HEAD, _FOOT = 32, 36, 10, 96, 70
_LEAST_WIDTH = 560
_LONGEST_NAME = 28
_SIZE = 15
# Lightness rises all the way, so that the picture reads in greyscale too.
_SCALE = ((92, 20, 38), (170, 66, 56), (140, 134, 128), (134, 194, 250), (226, 242, 255))


def heat_map(matrix: Matrix, names: Sequence[str], note: str = "") -> bytes:
    """A PNG with one panel for each ground: how often each row's fighter beats each column's."""
    row_labels = [_text(_short(name)) for name in names]
    column_labels = [pygame.transform.rotate(_text(_short(name)), 90) for name in (*names, "Mean")]
    left = _MARGIN + max(label.width for label in row_labels) + _GAP
    top = _HEAD + 40 + max(label.height for label in column_labels) + _GAP
    panel = max((len(names) + 1) * _CELL + _GAP, 150) + _MARGIN
    caption = _text(f"How often the row beats the column with best play, in per cent. {note}", colour=theme.MUTED)
    width = max(left + len(matrix) * panel, caption.width + 2 * _MARGIN, _LEAST_WIDTH)
    picture = pygame.Surface((width, top + len(names) * _CELL + _FOOT))
    picture.fill(theme.BACK)
    picture.blit(_text("Who wins the duel", 32, theme.GOLD, fonts.TITLE), (_MARGIN, 20))
    picture.blit(caption, (_MARGIN, 64))
    for row, label in enumerate(row_labels):
        picture.blit(label, label.get_rect(midright=(left - _GAP, top + row * _CELL + _CELL // 2)))
    for number, (ground, table) in enumerate(matrix.items()):
        x = left + number * panel
        picture.blit(_text(ground.title(), 22, theme.GROUNDS[ground], fonts.TITLE), (x, _HEAD + 4))
        for column, label in enumerate(column_labels):
            picture.blit(label, label.get_rect(midbottom=(_cell(x, top, column, len(names)).centerx, top - _GAP // 2)))
        _panel(picture, table, x, top)
    _legend(picture, pygame.Rect(_MARGIN + 110, picture.height - _FOOT + 26, 280, 16))
    png = BytesIO()
    pygame.image.save(picture, png, "matrix.png")
    return png.getvalue()


def shade(win: float) -> tuple[int, int, int]:
    along = win * (len(_SCALE) - 1)
    step = min(int(along), len(_SCALE) - 2)
    return theme.mix(_SCALE[step], _SCALE[step + 1], along - step)


def _panel(picture: pygame.Surface, table: list[list[Odds]], left: int, top: int) -> None:
    for row, duels in enumerate(table):
        wins = [odds.win for odds in duels]
        for column, win in enumerate((*wins, fmean(wins))):
            cell = _cell(left, top + row * _CELL, column, len(wins))
            picture.fill(shade(win), cell)
            figure = _text(str(points(win)), 14, theme.INK if win > 0.45 else theme.WHITE, fonts.BOLD)
            picture.blit(figure, figure.get_rect(center=cell.center))


def _cell(left: int, top: int, column: int, columns: int) -> pygame.Rect:
    """The mean, after the last column, stands a little apart."""
    return pygame.Rect(left + column * _CELL + (_GAP if column == columns else 0), top, _CELL - 1, _CELL - 1)


def _legend(picture: pygame.Surface, bar: pygame.Rect) -> None:
    for x in range(bar.width):
        picture.fill(shade(x / (bar.width - 1)), (bar.left + x, bar.top, 1, bar.height))
    loses, wins = _text("Row loses: 0", colour=theme.MUTED), _text("100: row wins", colour=theme.MUTED)
    picture.blit(loses, loses.get_rect(midright=(bar.left - _GAP, bar.centery)))
    picture.blit(wins, wins.get_rect(midleft=(bar.right + _GAP, bar.centery)))


def _short(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"


def _text(text: str, size: int = _SIZE, colour: theme.Colour = theme.TEXT, face: str = fonts.REGULAR) -> pygame.Surface:
    font, pieces = fonts.font(face, size), fonts.render(fonts.printable(text).replace("\n", " "), face, size, colour)
    line = pygame.Surface((sum(piece.width for piece, _ in pieces), font.get_linesize()), pygame.SRCALPHA)
    x = 0
    for piece, ascent in pieces:
        line.blit(piece, (x, font.get_ascent() - ascent))
        x += piece.width
    return line
