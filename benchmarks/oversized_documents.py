"""The time and memory that the largest ordinary documents take, and those that are refused.

Each is read in the parser's own process, under the default caps.
"""

import asyncio
import random
import sys
import time
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from PIL import Image
from reportlab.lib.utils import ImageReader

from buddy_ingest.parsing import sandbox
from buddy_shared.errors import InvalidError
from buddy_shared.settings import Settings
from tests.support import oversized
from tests.support.documents import docx_parts, epub_parts, paragraph, run, web_page, zipped
from tests.support.pdfs import new_canvas

PAGES = 3000
PICTURES = 200_000_000
LINE = "The water rises and falls twice a day on most of the coasts of the world,"
LINES = 40


def book_pdf():
    canvas, noise = new_canvas(), random.Random(0)
    for page in range(PAGES):
        # reportlab writes a picture's bytes as a quarter more of text.
        grain = Image.frombytes("L", (100, 534), noise.randbytes(53_400))
        canvas.drawImage(ImageReader(grain), 72, 40, 100, 100)
        for row in range(LINES):
            canvas.drawString(72, 780 - 14 * row, f"{LINE} {page}")
        canvas.showPage()
    return canvas.getpdfdata()


def chapter():
    return "<h1>Tides</h1>" + f"<p>{f'{LINE} <i>neap</i> ' * 4}</p>" * LINES * 25


def with_pictures(parts):
    return zipped(parts | {"pictures.jpg": random.Random(0).randbytes(PICTURES)}, method=0)


def book_docx():
    runs = run(LINE, '<w:lang w:val="en-GB"/>'), run(" neap ", "<w:i/>")
    return with_pictures(docx_parts(paragraph(*runs * 4) * (PAGES * LINES // 4)))


def book_html():
    picture = f'<img src="data:image/png;base64,{"A" * 6_000_000}">'
    return web_page((chapter() + picture) * 30).encode()


def crowded_epub():
    return zipped({f"{number}": "" for number in range(200_001)}, method=0)


FILES = {
    "book.pdf": book_pdf,
    "book.epub": lambda: with_pictures(epub_parts({f"{n}.xhtml": chapter() for n in range(30)})),
    "book.docx": book_docx,
    "book.html": book_html,
    "2 GB of spaces.epub": lambda: oversized.swollen_epub(b" ", 2000),
    "2 GB of spaces.docx": lambda: oversized.swollen_docx(b" ", 2000),
    "2 GB said to be 1 kB.docx": lambda: oversized.claiming(
        oversized.swollen_docx(b" ", 2000), 999
    ),
    "199 MB of tags.docx": lambda: oversized.swollen_docx(b"<a/>", 199),
    "199 MB of tags.epub": lambda: oversized.swollen_epub(b"<p>a", 199),
    "199 MB of words.epub": lambda: oversized.swollen_epub(b"tide ", 199),
    "2 million headings.html": lambda: b"<h1>A</h1>b" * 2_000_000,
    "200,001 files.epub": crowded_epub,
    "a million levels.html": lambda: oversized.deep_page(10**6),
    "a million levels.docx": lambda: oversized.deep_docx(10**6),
    "a million pages.pdf": lambda: oversized.long_pdf(10**6),
    "1 GB page.pdf": lambda: oversized.one_page_pdf(b" " * 10**9),
    "3,600 million pixels.scan": lambda: oversized.picture_pdf(picture_side=60_000),
    "a page 70 m wide.scan": lambda: oversized.picture_pdf(side=200_000),
}


async def outcome(parsers, path, caps):
    kind = path.suffix[1:]
    try:
        if kind == "scan":
            return f"drawn in {len(await sandbox.draw_page(parsers, path, 1, 0, **caps)):,} bytes"
        book = await sandbox.parse_file(parsers, path, path.name, kind, **caps)
    except InvalidError as error:
        return str(error).partition(". ")[0]
    return f"{len(book.pages):,} pages"


async def measured(work):
    """Give the result, and the most memory and CPU time that the parser was seen to have."""
    task, memory, seconds = asyncio.create_task(work), 0, 0
    while not task.done():
        for nursery in psutil.Process().children():
            with suppress(psutil.Error):
                for parser in nursery.children():
                    memory = max(memory, parser.memory_info().rss)
                    seconds = max(seconds, sum(parser.cpu_times()[:2]))
        await asyncio.wait([task], timeout=0.02)
    return task.result(), memory, seconds


def main():
    """Any arguments choose the files whose names hold them."""
    settings = Settings(_env_file=None)
    caps = {"seconds": settings.parse_seconds, "memory_mb": settings.parse_memory_mb}
    names = [name for name in FILES if any(word in name for word in sys.argv[1:] or [""])]
    print("file | MB | seconds | CPU seconds | memory, MB | outcome")
    with TemporaryDirectory() as folder, closing(sandbox.warm_parsers()) as parsers:
        for name in names:
            size = (path := Path(folder, name)).write_bytes(FILES[name]())
            began = time.monotonic()
            result, memory, cpu = asyncio.run(measured(outcome(parsers, path, caps)))
            figures = (size / 1e6, time.monotonic() - began, cpu, memory / 1e6)
            print(name, *(f"{each:.1f}" for each in figures), result, sep=" | ", flush=True)
            path.unlink()


if __name__ == "__main__":
    main()
