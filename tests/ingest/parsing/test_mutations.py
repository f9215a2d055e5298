"""A damaged file is read or refused with a reason. FUZZ_ROUNDS makes the run longer."""

import os
import random
import re
from contextlib import suppress

import pytest

from buddy_shared.errors import InvalidError
from tests.support.documents import docx_parts, epub_parts, paragraph, run, web_page, zipped
from tests.support.parsed import parse
from tests.support.pdfs import make_pdf

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "60"))
HTML = (
    '<style>.a{font-weight:bold}</style><nav>Home</nav><h1 id="t">Tides <i>now</i></h1>'
    '<p class="a">A <b>neap</b><sup><a href="#n">1</a></sup> tide<br>is 10<sup>2</sup> 潮\n汐.</p>'
    '<ol start="2" type="a"><li value="3">Ebb<ul><li><a href="x">Go on</a></ul></ol>'
    '<pre>a\n b</pre><table><caption>T</caption><tr><td colspan="2">a<td>b<tr><td>c<td>d</table>'
    '<math display="block"><mfrac><mi>a</mi><msup><mi>b</mi><mn>2</mn></msup></mfrac></math>'
    '<figure><img alt="A gauge"></figure><aside epub:type="footnote" id="n">Note.</aside>'
)
CELL = f"<w:tc>{paragraph('x')}</w:tc>"
ROW = f"<w:tr>{CELL * 2}</w:tr>"
WORD = docx_parts(
    paragraph(
        "Tides", style="h", properties='<w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr>'
    )
    + paragraph(
        run("A", "<w:b/>"), '<w:r><w:footnoteReference w:id="1"/><w:sym w:char="F061"/></w:r>'
    )
    + paragraph("<m:oMath><m:d><m:e><m:r><m:t>x</m:t></m:r></m:e></m:d></m:oMath>", " y")
    + f"<w:tbl>{ROW * 2}</w:tbl>",
    styles='<w:style w:styleId="h"><w:pPr><w:outlineLvl w:val="0"/></w:pPr></w:style>',
    footnotes=f'<w:footnote w:id="1">{paragraph("Note.")}</w:footnote>',
    numbering='<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:start w:val="1"/>'
    '<w:numFmt w:val="upperRoman"/><w:lvlText w:val="%1."/></w:lvl></w:abstractNum>'
    '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>',
)
CONTENTS = [("Tides", "1.xhtml#t", ("Notes", "1.xhtml#n")), ("More", "2.xhtml")]
CHAPTERS = {"1.xhtml": HTML, "2.xhtml": "<p>More.</p>"}
PDF = make_pdf([["# Tides", "A <b>neap</b> tide is small."]] * 2, labels="ab", outline=True)
ODDITIES = [
    "",
    "0",
    "-1",
    "9" * 5000,
    "²",
    "../../x",
    "%00",
    "&#0;",
    "&#10;",
    "\u200b",
    "\u0301",
    " ",
]
_PIECE = re.compile(r"<[^<>]*>|[^<]+")


def reworded(text, chance):
    """Change values and words, and move tags about. Most results are still well formed."""
    spots = list(re.finditer(r'(?<==")[^"]*|(?<=>)[^<]+|<[^<>]*/>', text))
    if spots and chance.random() < 0.7:
        spot = chance.choice(spots)
        other = chance.choice([*ODDITIES, chance.choice(spots)[0]])
        return text[: spot.start()] + other + text[spot.end() :]
    pieces = _PIECE.findall(text) or [""]
    start, place = (chance.randrange(len(pieces)) for _ in range(2))
    pieces[place : place + chance.randrange(2)] = pieces[start : start + chance.randrange(6)]
    return "".join(pieces)


def scratched(data, chance):
    at = chance.randrange(len(data))
    return data[:at] + chance.randbytes(size := chance.randint(1, 4)) + data[at + size :]


def repacked(parts, chance):
    if chance.random() < 0.25:
        return scratched(zipped(parts), chance)
    parts = dict(parts)
    for name in chance.choices(list(parts), [len(each) + 1 for each in parts.values()], k=3):
        parts[name] = reworded(parts[name], chance)
    return zipped(parts)


def mutated_page(chance):
    text = web_page(HTML, '<meta charset="utf-8"><title>Tides</title>')
    for _ in range(6):
        text = reworded(text, chance)
    return scratched(text.encode(), chance)


MUTATED = {
    "page.html": mutated_page,
    "paper.docx": lambda chance: repacked(WORD, chance),
    "old.epub": lambda chance: repacked(epub_parts(CHAPTERS, CONTENTS, version=2), chance),
    "new.epub": lambda chance: repacked(epub_parts(CHAPTERS, CONTENTS), chance),
    "book.pdf": lambda chance: scratched(scratched(PDF, chance), chance),
}


@pytest.mark.parametrize("name", MUTATED)
def test_a_damaged_file_gives_a_sound_book_or_a_reason(name):
    books = 0
    for seed in range(ROUNDS):
        with suppress(InvalidError):
            book = parse(MUTATED[name](random.Random(seed)), name)
            books += 1
            assert "\\u0000" not in book.model_dump_json(), seed
            for page in book.pages:
                assert all(0 <= e.start < e.end <= len(page.text) for e in page.emphasis), seed
                assert all(each.start < each.end for each in page.blocks), seed
    assert books > ROUNDS / 4
