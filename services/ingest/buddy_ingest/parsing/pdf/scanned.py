"""What OCR made of a page. It is kept with the document, and goes into its archive."""

from pydantic import Field, FiniteFloat

from buddy_shared.contracts.base import Model


class Strip(Model):
    """A line of a column or of a table's cell, in points from the top left of the picture."""

    text: str = Field(pattern=r"^\S(.*\S)?$")
    left: FiniteFloat
    right: FiniteFloat
    baseline: FiniteFloat
    size: FiniteFloat = Field(ge=1)


class Scan(Model):
    """The page was read after `turns` quarter turns clockwise, and its lines fall by `slope`.

    `confidence` is Tesseract's, from 0 to 100, over all the `words` that it saw.
    A page that could not be read has the `fault`, and the `generation` in which that happened.
    """

    width: FiniteFloat = Field(default=1, gt=0)
    height: FiniteFloat = Field(default=1, gt=0)
    turns: int = Field(default=0, ge=0, le=3)
    slope: FiniteFloat = 0
    strips: list[Strip] = []
    words: int = 0
    confidence: FiniteFloat = 0
    fault: str | None = None
    generation: int = 0


class Scans(Model):
    pages: dict[int, Scan]
