"""Draw a page for OCR to read."""

import math
from pathlib import Path

import pypdfium2 as pdfium

from buddy_ingest.parsing.limits import MAX_PICTURE_PIXELS
from buddy_ingest.parsing.pdf.document import images_on, open_pdf
from buddy_shared.errors import InvalidError, TooLargeError

# What Tesseract is trained on.
DOTS_PER_INCH = 300
_POINTS_PER_INCH = 72
# That of A3. A page that is made from a photograph often has a point for each of its pixels.
_LONGEST_SIDE = 5000


def draw(path: Path, number: int, turns: int) -> bytes:
    """Give a PGM picture, whose comment is the number of its pixels to a point."""
    with open_pdf(path) as document:
        try:
            page = document[number - 1]
            if any(math.prod(each.get_px_size()) > MAX_PICTURE_PIXELS for each in images_on(page)):
                raise TooLargeError(
                    f"Its picture has more than {MAX_PICTURE_PIXELS // 10**6} million pixels."
                )
            scale = min(DOTS_PER_INCH / _POINTS_PER_INCH, _LONGEST_SIDE / max(*page.get_size(), 1))
            bitmap = page.render(scale=scale, rotation=90 * turns, grayscale=True)
        except (pdfium.PdfiumError, ValueError):
            raise InvalidError("It is damaged.") from None
        pixels, width = bytes(bitmap.buffer), bitmap.width
        rows = (pixels[at : at + width] for at in range(0, len(pixels), bitmap.stride))
        return f"P5\n# {scale}\n{width} {bitmap.height}\n255\n".encode() + b"".join(rows)
