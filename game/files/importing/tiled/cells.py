"""Unpacks a tile layer, in any of Tiled's encodings, and never past the size that it declares."""

import base64
import struct
import zlib
from collections.abc import Sequence

from game.files.importing.tiled.documents import Cells, Layer

TILE_BITS = 0x0FFFFFFF  # the other four say how the tile is flipped
FLIPPED_ACROSS, FLIPPED_DOWN, FLIPPED_DIAGONALLY = 1 << 31, 1 << 30, 1 << 29
_MOST_WINDOW = 1 << 27


def unpack(layer: Layer, cells: Cells, most: int) -> Sequence[int]:
    """The global tile ids, row by row, still with their flips. Raises ValueError with the cause."""
    if not (0 <= cells.width <= most and 0 <= cells.height <= most):
        raise ValueError(f"it is {cells.width}×{cells.height} tiles, and the limit is {most}×{most}")
    count, data = cells.width * cells.height, cells.data
    if isinstance(data, str) and layer.encoding == "base64":
        packed = _inflate(data, layer.compression, 4 * count + 1)
        if len(packed) != 4 * count:
            raise _wrong_size(cells, len(packed) > 4 * count)
        return struct.unpack(f"<{count}I", packed)
    if isinstance(data, str) and layer.encoding == "csv":
        words = data.replace(",", " ").split(maxsplit=count)
        data = [int(word) if word.isascii() and word.isdigit() and len(word) <= 10 else None for word in words]
    if not isinstance(data, list):
        raise ValueError("it has no tiles" if data is None else f"its encoding, '{layer.encoding[:40]}', is unknown")
    if len(data) != count:
        raise _wrong_size(cells, len(data) > count)
    if not all(type(gid) is int and 0 <= gid < 1 << 32 for gid in data):
        raise ValueError("its data holds something that is not a tile's number")
    return data


def _wrong_size(cells: Cells, more: bool) -> ValueError:
    return ValueError(f"its data holds {'more' if more else 'fewer'} tiles than its {cells.width}×{cells.height}")


def _inflate(text: str, compression: str, most: int) -> bytes:
    try:
        packed = base64.b64decode("".join(text.split()), validate=True)
    except ValueError:
        raise ValueError("its data is not valid base64") from None
    if compression in ("zlib", "gzip"):
        try:
            return zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(packed, most)  # 32: with either header
        except zlib.error:
            raise ValueError(f"its {compression} data is damaged") from None
    if compression == "zstd":
        import zstandard

        try:
            return zstandard.ZstdDecompressor(max_window_size=_MOST_WINDOW).stream_reader(packed).read(most)
        except zstandard.ZstdError:
            raise ValueError("its zstd data is damaged") from None
    if compression:
        raise ValueError(f"its compression, '{compression[:40]}', is unknown: use zlib, gzip or zstd")
    return packed
