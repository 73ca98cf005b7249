"""Read the text of screenshots and photographed pages, with the extra `ocr`.

The models take about 440 MB of memory, so only a background job may call `read_pictures`.
"""

import re
from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from io import BytesIO
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

from food.text.normalise import has_han
from recipes.formats.steps import is_numbered

if TYPE_CHECKING:  # The paste page imports this module, and needs neither library.
    from PIL import Image
    from rapidocr import RapidOCR

# The engine shrinks a picture to 2,000 pixels, so a long screenshot is read in bands, which overlap by a line or two.
_BAND = 1600
_OVERLAP = 200
_SHORTEST_WRAPPED = 12  # characters


class Box(NamedTuple):
    """A box is a piece of text with its place in the picture, in pixels."""

    text: str
    left: float
    top: float
    right: float
    bottom: float

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2


def can_read_pictures() -> bool:
    return bool(find_spec("rapidocr") and find_spec("onnxruntime"))


def read_pictures(pictures: Iterable[bytes]) -> str:
    """Return the text of the pictures in their order, with the lines that consecutive screenshots share only once."""
    from PIL import Image
    from rapidocr import RapidOCR

    engine = RapidOCR(params={"Global.log_level": "error"})
    lines: list[str] = []
    for content in pictures:
        more = lines_of_boxes(_boxes(Image.open(BytesIO(content)).convert("RGB"), engine))
        lines += more[_repeated(lines, more) :]
    return "\n".join(lines)


def lines_of_boxes(boxes: Iterable[Box]) -> list[str]:
    """Return the lines as they were written: boxes side by side are joined, and so is text that wrapped."""
    rows = _rows(boxes)
    margin = max((row.right for row in rows if len(row.text) >= _SHORTEST_WRAPPED), default=0)
    lines = [row.text for row in rows[:1]]
    for above, row in pairwise(rows):
        if _is_wrapped(above, row, margin):
            lines[-1] += row.text if has_han(row.text) else f" {row.text}"
        else:
            lines.append(row.text)
    return lines


def _boxes(image: "Image.Image", engine: "RapidOCR") -> Iterator[Box]:
    for start in range(0, image.height, _BAND):
        top = max(start - _OVERLAP, 0)
        found: Any = engine(image.crop((0, top, image.width, min(start + _BAND + _OVERLAP, image.height))))
        if found.txts is None:
            continue
        for text, corners in zip(found.txts, found.boxes, strict=True):
            (left, upper), (right, lower) = corners.min(axis=0), corners.max(axis=0)
            box = Box(text.strip(), left, top + upper, right, top + lower)
            if start <= box.middle < start + _BAND:
                yield box


def _rows(boxes: Iterable[Box]) -> list[Box]:
    rows: list[list[Box]] = []
    for box in sorted(boxes, key=lambda box: box.middle):
        if rows and box.middle - rows[-1][0].middle < min(box.height, rows[-1][0].height) / 2:
            rows[-1].append(box)
        else:
            rows.append([box])
    ordered = (sorted(row, key=lambda box: box.left) for row in rows)
    return [row[-1]._replace(text=" ".join(box.text for box in row), left=row[0].left) for row in ordered]


def _is_wrapped(above: Box, row: Box, margin: float) -> bool:
    is_full = len(above.text) >= _SHORTEST_WRAPPED and above.right > margin - 2 * above.height
    is_close = row.top - above.bottom < 0.6 * above.height and abs(row.left - above.left) < 2.5 * above.height
    is_open = not (above.text.endswith(("。", "！", "？", ".")) or is_numbered(row.text))
    is_table = has_han(above.text) and re.search(r" \S{1,6}$", above.text)  # a food with its amount at the margin
    return is_full and is_close and is_open and not is_table


def _repeated(lines: list[str], more: list[str]) -> int:
    """Return how many of the lines that open `more` have been read already, counting a status bar above them."""
    recent = set(pairwise(lines[-len(more) :]))
    return max(
        (place + 2 for place, pair in enumerate(pairwise(more)) if pair in recent and place < len(more) / 2), default=0
    )
