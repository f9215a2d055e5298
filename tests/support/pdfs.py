"""Small PDFs made on the spot. The same arguments always give the same bytes."""

import io
import re
from xml.sax.saxutils import escape

from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph

WIDTH, HEIGHT = A4
MARGIN = 72
_STYLES = [
    ParagraphStyle("body", fontName="Times-Roman", fontSize=11, leading=14),
    ParagraphStyle("chapter", fontName="Times-Bold", fontSize=20, leading=24),
    ParagraphStyle("section", fontName="Times-Bold", fontSize=15, leading=19),
    ParagraphStyle("subsection", fontName="Times-Bold", fontSize=13, leading=16),
]


def make_pdf(pages, *, title=None, labels=None, outline=False, outline_depth=3):
    """Typeset a list of pages, each a list of paragraphs.

    A paragraph that starts with "# ", "## " or "### " is a heading, and any may hold <b> and <i>.
    `labels` has a string for each page. With `outline`, the headings down to `outline_depth`
    become bookmarks.
    """
    canvas = new_canvas(title=title)
    depth = -1
    for index, paragraphs in enumerate(pages):
        if labels:
            canvas.addPageLabel(index, prefix=labels[index])
        top = HEIGHT - MARGIN
        for source in paragraphs:
            marks, text = re.fullmatch(r"(?:(#{1,3}) )?(.*)", source, re.DOTALL).groups("")
            if outline and 0 < len(marks) <= outline_depth:
                depth = min(len(marks) - 1, depth + 1)
                key = f"{index}-{top}"
                canvas.bookmarkHorizontalAbsolute(key, top)
                canvas.addOutlineEntry(re.sub("</?[bi]>", "", text), key, depth)
            markup = re.sub("&lt;(/?[bi])&gt;", r"<\1>", escape(text))
            paragraph = Paragraph(markup, _STYLES[len(marks)])
            top -= paragraph.wrap(WIDTH - 2 * MARGIN, HEIGHT)[1]
            if top < MARGIN:
                raise ValueError(f"The text of page {index + 1} does not fit on it.")
            paragraph.drawOn(canvas, MARGIN, top)
            top -= 10
        canvas.showPage()
    return canvas.getpdfdata()


def new_canvas(*, title=None, **options):
    """Start a PDF to draw on by hand; `getpdfdata()` gives its bytes."""
    canvas = Canvas(io.BytesIO(), pagesize=A4, invariant=True, **options)
    canvas.setTitle(title or "")
    return canvas
