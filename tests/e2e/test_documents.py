from tests.support.documents import make_docx, make_epub, paragraph, run, web_page
from tests.support.drawn_pdfs import drawn_pdf, font
from tests.support.pdfs import make_pdf, new_canvas
from tests.support.scans import require_tesseract, scanned

BEFORE, TERM, AFTER = (
    "A ",
    "neap tide",
    " is a tide of small range. A neap tide comes twice a month.",
)
MARKUP = f"<h1>Tides</h1><p>{BEFORE}<b>{TERM}</b>{AFTER}</p>"
WORD = paragraph("Tides", style="Heading1") + paragraph(BEFORE, run(TERM, "<w:b/>"), AFTER)


def concepts_of(buddy, document):
    return [
        each["name"] for each in buddy.get(f"/api/documents/{document['id']}/graph")["concepts"]
    ]


def test_a_folder_of_each_format_gives_concepts_and_no_page_is_served_as_one(buddy, tmp_path):
    (tmp_path / "page_files").mkdir()
    for name, content in {
        "book.epub": make_epub({"1.xhtml": MARKUP}),
        "paper.docx": make_docx(WORD),
        "page.html": web_page(f"{MARKUP}<script>alert(1)</script>").encode(),
        "page_files/advert.html": b"<p>Buy now.",
        "~$paper.docx": b"\x05Owner",
    }.items():
        (tmp_path / name).write_bytes(content)
    assert buddy.cli("add", tmp_path).returncode == 0

    documents = {each["kind"]: each for each in buddy.get("/api/documents")["documents"]}
    assert [each["filename"] for each in documents.values()] == [
        "book.epub",
        "page.html",
        "paper.docx",
    ]
    assert all(TERM in concepts_of(buddy, each) for each in documents.values())
    served = buddy.request("GET", f"/api/documents/{documents['html']['id']}/file").headers
    assert served["content-type"].startswith("text/plain")
    assert served["x-content-type-options"] == "nosniff"


def test_scanned_pages_are_read_even_upside_down_and_give_concepts(buddy):
    require_tesseract()
    waves = (
        "The wind raises waves, and they travel far across the open water after it has dropped. "
    )
    pages = [["# Tides", BEFORE + TERM + AFTER], [waves * 3 + "Such a wave is called a swell."]]
    pdf = scanned(scanned(make_pdf(pages), [1], tilt=1), [2], tilt=180)
    document = buddy.add("scan.pdf", pdf)
    assert (document["status"], document["stages"]["ocr"]) == ("ready", "done")
    assert TERM in concepts_of(buddy, document)
    assert buddy.get("/api/search", q="swell")["results"][0]["ref"]["page"] == 2


def test_a_citation_of_the_last_page_has_its_label_and_opens_its_place(buddy):
    pages = [[f"Leaf {name} is about the sea."] for name in ("one", "two", "three", "four")]
    pdf = make_pdf([*pages, [BEFORE + TERM + AFTER]], labels=["i", "ii", "iii", "1", "2"])
    buddy.add("labels.pdf", pdf)
    reply = buddy.ask("What is a neap tide?")
    cited = reply["citations"][0]["ref"]
    assert (cited["label"], cited["page"]) == ("2", 5)


def test_the_faults_of_a_pdfs_fonts_reach_no_search_quote_or_concept(buddy):
    glyphs = {"Q": "FB03", "N": "0000", "X": "D835", "Z": "D835DD3D"}
    lines = [
        "A coeQcient is a Nfactor in the Xfield Z of a sum. An eigen-",
        "value is a number that scales a vector. Each eigen-",
        "value has a coeQcient.",
    ]
    content = (
        "BT /F0 11 Tf 13 TL 72 700 Td " + " T* ".join(f"({line}) Tj" for line in lines) + " ET"
    )
    document = buddy.add("maths.pdf", drawn_pdf(content, font("Garamond", unicode=glyphs)))
    [page] = buddy.get(f"/api/documents/{document['id']}/pages")["pages"]
    assert "a factor in the field 𝔽 of" in page["text"]
    for word in ("coefficient", "eigenvalue", "field"):
        found = buddy.get("/api/search", q=word)["results"][0]["text"]
        assert word in found
        assert found in page["text"]
    concepts = set(concepts_of(buddy, document))
    assert "eigenvalue" in concepts
    assert not concepts & {"eigen", "eigen-", "value", "coe", "cient"}


def test_running_heads_and_page_numbers_are_no_concepts_or_summaries(buddy):
    canvas = new_canvas()
    for number, sea in enumerate(["Baltic", "Red", "Black", "Coral"], start=41):
        canvas.drawString(72, 800, "Quarterly Gazette of Hydrography")
        canvas.drawString(290, 40, str(number))
        for left, water in ((72, "tide"), (310, "swell")):
            for row in range(4):
                line = f"The {water} of the {sea} Sea is {row + 2} feet high."
                canvas.drawString(left, 720 - 14 * row, line)
        canvas.showPage()
    document = buddy.add("gazette.pdf", canvas.getpdfdata())
    graph = buddy.request("GET", f"/api/documents/{document['id']}/graph").text
    outline = buddy.request("GET", f"/api/documents/{document['id']}/mindmap").text
    page = buddy.get(f"/api/documents/{document['id']}/pages/2")
    assert "Red Sea" in page["summary"]
    assert "43" not in page["summary"]
    assert "hydrography" not in (graph + outline + str(page)).lower()


def test_an_encrypted_pdf_fails_at_the_first_try(buddy):
    (canvas := new_canvas(encrypt="secret")).drawString(72, 700, TERM)
    document = buddy.add("locked.pdf", canvas.getpdfdata())
    assert (document["status"], document["generation"]) == ("failed", 1)
    assert document["error"].startswith("This PDF is encrypted.")
