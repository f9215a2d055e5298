"""Each parser as the product calls it, with sound inputs that use most of its format."""

import json
from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import NamedTuple

from buddy_chat.writing.claims import claims_in
from buddy_extract.concepts.model import SHIPPED as CONCEPT_WEIGHTS
from buddy_extract.concepts.model import load_weights
from buddy_extract.facts.finding import facts_in
from buddy_ingest.parsing.formats import detect
from buddy_ingest.parsing.logs.collecting import LONGEST_TEXT
from buddy_ingest.parsing.logs.reader import read_log
from buddy_ingest.parsing.readers import read
from buddy_mindmap.written import outline
from buddy_profile.observing.durations import booked_minutes, told_minutes
from buddy_profile.weights import SHIPPED as PROFILE_WEIGHTS
from buddy_profile.weights import load_rules
from buddy_shared.contracts.records import LogRecord, as_memories
from buddy_shared.llm.thinking import answer_in
from buddy_shared.settings import Settings
from buddy_shared.settings_files import checked_env_file
from buddy_shared.text.days import in_words
from buddy_shared.text.periods import periods_in
from tests.support.documents import make_docx, make_epub, paragraph, run, zipped
from tests.support.pdfs import make_pdf

SAMPLES = Path(__file__).with_name("fuzz_samples")
# The first and the last are the earliest and the latest that a record may have.
DAYS = [date(1000, 1, 1), date(2024, 2, 29), date(2999, 12, 31)]


class Target(NamedTuple):
    """`longest` is the size to which a mutation may grow an input."""

    parse: Callable[[bytes], object]
    samples: list[bytes]
    longest: int = 100_000


def targets(scratch):
    path = scratch / "input"

    def upload(filename, *made):
        def parse(data):
            path.write_bytes(data)
            kind = detect(filename, data[:4096])
            found = read_log(path, filename) if kind == "log" else read(path, filename, kind)
            # The result crosses the bus as JSON, which a lone surrogate or a year 0 cannot.
            type(found).model_validate_json(found.model_dump_json())

        return Target(parse, list(made) or samples(filename))

    def settings(load, sample):
        return Target(lambda data: (path.write_bytes(data), load(path)), [sample])

    def words(parse, name):
        lines = [each for each in sample(name).split(b"\n\n") if each]
        return Target(lambda data: parse(data.decode(errors="replace")), lines, LONGEST_TEXT)

    return {
        "markdown": upload("notes.md"),
        "text": upload("notes.txt"),
        "srt": upload("talk.srt"),
        "vtt": upload("talk.vtt"),
        "json-captions": upload("talk.json"),
        "jsonl": upload("diary.jsonl"),
        "chatgpt": upload("chats.json"),
        "chatgpt-zip": upload("a.zip", zipped({"conversations.json": sample("chats.json")})),
        "csv": upload("bank.csv"),
        "ics": upload("agenda.ics"),
        "mbox": upload("mail.mbox"),
        "html": upload("page.html"),
        "epub": upload("book.epub", *map(epub, (2, 3))),
        "docx": upload("paper.docx", docx()),
        "pdf": upload("book.pdf", pdf()),
        "env": settings(lambda at: checked_env_file(at, Settings.model_fields), sample("env.txt")),
        "toml": settings(load_rules, PROFILE_WEIGHTS.read_bytes()),
        "weights": settings(load_weights.__wrapped__, CONCEPT_WEIGHTS.read_bytes()),
        "periods": words(periods, "times.txt"),
        "facts": words(facts, "sayings.txt"),
        "replies": words(reply, "replies.txt"),
    }


def sample(name):
    return (SAMPLES / name).read_bytes()


def samples(name):
    """Give "bank.csv" and its fellows, such as "bank-2.csv"."""
    return [each.read_bytes() for each in sorted(SAMPLES.glob(name.replace(".", "*.")))]


def periods(text):
    for today in DAYS:
        for leaning in ("past", "future"):
            [in_words(each.period) for each in periods_in(text, today, leaning=leaning)]
    return booked_minutes(text), told_minutes(text)


def facts(text):
    (memory,) = as_memories([LogRecord(ts="2024-02-29T12:00:00Z", text=text)])
    return json.dumps([fact.model_dump(mode="json") for fact in facts_in(memory)])


def reply(text):
    for finished in (False, True):
        claims_in(answer := answer_in(text, finished=finished), finished=finished)
        outline.parse(answer, spoken=finished)


def epub(version):
    body = sample("page.html").decode().partition("<body>")[2].partition("</body>")[0]
    chapters = {"one.xhtml": body, "two b.xhtml": '<p id="x" class="loud">Waves break.</p>'}
    contents = [("Tides", "one.xhtml", ("Waves", "two%20b.xhtml#x"))]
    return make_epub(chapters, contents, version=version, css="p.loud { font-weight: 700 }")


def docx():
    listed = '<w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr>'
    body = [
        paragraph("Tides", style="H"),
        paragraph("A ", run("tide", '<w:b/><w:sz w:val="24"/>'), " rises."),
        paragraph('<w:r><w:footnoteReference w:id="2"/><w:tab/><w:br/></w:r>', "Neap."),
        paragraph("Spring", properties=listed),
        f"<w:tbl><w:tr><w:tc>{paragraph('High')}</w:tc><w:tc>{paragraph('6')}</w:tc></w:tr></w:tbl>",
    ]
    return make_docx(
        "".join(body),
        styles='<w:style w:type="paragraph" w:styleId="H"><w:name w:val="heading 1"/>'
        '<w:basedOn w:val="N"/><w:pPr><w:outlineLvl w:val="0"/></w:pPr></w:style>',
        numbering='<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:start w:val="1"/>'
        '<w:numFmt w:val="lowerRoman"/><w:lvlText w:val="%1."/></w:lvl></w:abstractNum>'
        '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>',
        footnotes=f'<w:footnote w:id="2">{paragraph("Twice a month.")}</w:footnote>',
    )


def pdf():
    """Uncompressed, so that a mutation reaches the text and its layout."""
    from reportlab import rl_config

    rl_config.pageCompression = 0
    page = ["# 1 Tides", "A <b>tide</b> is the rise and fall of the sea. " * 6, "## 1.1 Neaps"]
    return make_pdf([page, page[1:]], title="The Sea", labels=["i", "1"], outline=True)
