"""The last seconds before a result, as a video or a film strip, with the inputs marked."""

import io
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from device_agent._checking.last_seconds import LastSeconds, Mark
from device_agent_protos.pictures import Pixels

_GROUND, _INK, _MARK = (24, 24, 24), (235, 235, 235), (0, 200, 255)
_CAPTION_PX, _FONT_PX = 36, 22
_MOST_CELLS, _STRIP_PX, _MARGIN_PX = 12, 2600, 4
# A video shows an input for this long, and stays on its last picture for this long.
_LINGER_S = 0.7


@dataclass(frozen=True, eq=False)
class _Cell:
    before_s: float
    pixels: Pixels
    mark: Mark | None = None


def film_strip(seconds: LastSeconds) -> bytes:
    """A JPEG of the inputs, the first and last pictures, and the largest changes."""
    margin = ((_MARGIN_PX,) * 2, (_MARGIN_PX,) * 2, (0, 0))
    tiles = [np.pad(_drawn(cell), margin) for cell in _most_telling(_cells(seconds))]
    columns = _STRIP_PX // tiles[0].shape[1]
    tiles += [np.zeros_like(tiles[0])] * (-len(tiles) % columns)
    rows = [np.hstack(tiles[first : first + columns]) for first in range(0, len(tiles), columns)]
    return cv2.imencode(".jpg", np.vstack(rows), (cv2.IMWRITE_JPEG_QUALITY, 80))[1].tobytes()


def webm(seconds: LastSeconds) -> bytes:
    """In real time. VP8, since some builds of browsers lack H.264."""
    import av

    cells, file = _lingering(_cells(seconds)), io.BytesIO()
    with av.open(file, "w", format="webm") as container:
        options = {"deadline": "realtime", "cpu-used": "8", "qmax": "20", "b": "4M"}
        stream = container.add_stream("vp8", options=options)
        assert isinstance(stream, av.VideoStream)
        height, stream.width = cells[0].pixels.shape[:2]
        stream.height, stream.codec_context.time_base = height + _CAPTION_PX, Fraction(1, 1000)
        at_ms = -1
        for cell in cells:
            frame = av.VideoFrame.from_ndarray(_drawn(cell), format="bgr24")
            frame.pts = at_ms = max(at_ms + 1, round(1000 * (cells[0].before_s - cell.before_s)))
            container.mux(stream.encode(frame))
        container.mux(stream.encode())
    return file.getvalue()


def _cells(seconds: LastSeconds) -> list[_Cell]:
    """Every shot, and each input on the shot that stood when it was sent."""
    cells = [_Cell(shot.before_s, shot.pixels) for shot in seconds.shots]
    for mark in seconds.marks:
        earlier = [shot for shot in seconds.shots if shot.before_s >= mark.before_s]
        pixels = earlier[-1].pixels if earlier else np.full_like(cells[0].pixels, _GROUND)
        cells.append(_Cell(mark.before_s, pixels, mark))
    return sorted(cells, key=lambda cell: -cell.before_s)


def _most_telling(cells: Sequence[_Cell]) -> list[_Cell]:
    def weight(index: int) -> float:
        if cells[index].mark or index in (0, len(cells) - 1):
            return 1e12 + index
        return cv2.norm(cells[index].pixels, cells[index - 1].pixels, cv2.NORM_L1)

    # A shot that an input's cell repeats says nothing of its own.
    marked = {id(cell.pixels) for cell in cells if cell.mark}
    own = [n for n, c in enumerate(cells) if c.mark or id(c.pixels) not in marked]
    return [cells[index] for index in sorted(sorted(own, key=weight)[-_MOST_CELLS:])]


def _lingering(cells: Sequence[_Cell]) -> list[_Cell]:
    """Name each input for long enough to be read, and run on until the result."""
    marks = [cell.mark for cell in cells if cell.mark]
    ends = [*(mark.before_s - _LINGER_S for mark in marks), 0.0, -_LINGER_S]
    shown = []
    for before_s in sorted({*ends, *(cell.before_s for cell in cells)}, reverse=True):
        cell = [cell for cell in cells if cell.before_s >= before_s][-1]
        named = [m for m in marks if m.before_s >= before_s > m.before_s - _LINGER_S]
        mark = cell.mark if named and cell.mark else None
        if named and not mark:  # The screen has changed, so the target may be gone.
            mark = replace(named[-1], boxes=())
        shown.append(_Cell(before_s, cell.pixels, mark))
    return shown


def _drawn(cell: _Cell) -> Pixels:
    height, width = cell.pixels.shape[:2]
    image = Image.new("RGB", (width, height + _CAPTION_PX), _MARK if cell.mark else _GROUND)
    image.paste(Image.fromarray(cell.pixels))
    draw, caption = ImageDraw.Draw(image), f"{max(0.0, cell.before_s):.1f} s before"
    if mark := cell.mark:
        # The font has Latin letters alone. The report gives the whole title.
        caption += f": {mark.what if mark.what.isascii() else mark.what.split()[0]}"
        for box in mark.boxes:
            draw.rectangle(box.grown(5, 5), outline=_MARK, width=3)
    draw.text(
        (10, height + _CAPTION_PX // 2),
        " ".join(caption.split())[:80],
        fill=_GROUND if cell.mark else _INK,
        font=ImageFont.load_default(_FONT_PX),
        anchor="lm",
    )
    return np.asarray(image)
