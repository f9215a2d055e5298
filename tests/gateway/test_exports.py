"""Whatever a book or a reader wrote, it stays text in Anki and in Obsidian."""

import csv
import io
import posixpath
import re
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest
import yaml
from lxml import html
from markdown_it import MarkdownIt

from buddy_gateway.exports.anki import anki_file
from buddy_gateway.exports.library import Library
from buddy_gateway.exports.markdown import block, file_name
from buddy_gateway.exports.mentions import Mentions
from buddy_gateway.exports.notes import Notes
from buddy_gateway.exports.study import Study
from buddy_shared.contracts.books import Section
from buddy_shared.contracts.chat import Annotation
from buddy_shared.contracts.graph import Graph, GraphConcept, Outline
from buddy_shared.contracts.mindmap import MindMap, Node
from buddy_shared.contracts.refs import Ref
from buddy_shared.contracts.review import Card, Deck, Scheduled
from buddy_shared.contracts.timeline import Grasp

NOW = datetime(2024, 5, 1, tzinfo=UTC)
LIBRARY = Library("http://127.0.0.1:1/", "me", [])
AWKWARD = [
    "# not a heading #tag",
    "=SUM(A1)\tafter a tab",
    '<img src=x onerror="alert(1)"> &amp; "quoted"',
    "---\ntitle: mine\n---",
    "![[secret]] [[link|x]] [a](b) [^1] ^block",
    "%% hidden %% ==lit== ~~gone~~ *a* _b_ `c` $d$ key:: value",
    "1. one\n- two\n> [!note] three\n===\n```\n| a | b |\n|:-|-|",
    "https://example.org www.example.org me@example.org",
    "[sound:a.mp3] [latex]x[/latex] {{c1::y}} \\(z\\)",
]
NAMES = [
    *("C", "C#", "C++", "A*", "a/b", "a\\b", "CON", "nul.txt", "Aids", "AIDS", "硬链接", "..", "?"),
    *("README.md", "[[x]]", "a|b", "#pragma", "end.", "%%", "长" * 200, "长" * 201, "Mind map"),
]
WIKILINK = re.compile(r"(?<!\\)\[\[([^|\]]+)\|([^|\]]*)\]\]")


def ref(title="Trials"):
    return Ref(type="pdf", document_id="d1", title=title, page=1, label="i")


def rows(*cards, library=LIBRARY):
    deck = Deck(concepts=[Scheduled(cards=cards, due_at=NOW, reviews=0, recall=None)])
    lines = io.StringIO(anki_file(deck, library))
    return [row for row in csv.reader(lines, delimiter="\t") if not row[0].startswith("#")]


def card(text="Text", **changes):
    fields = {"kind": "cloze", "question": text, "answer": text, "concept_id": "d1:a", "ref": ref()}
    return Card(**fields | changes, name="a", source=None)


@pytest.mark.parametrize("text", AWKWARD)
def test_a_card_shows_its_text_and_anki_finds_nothing_to_act_on(text):
    ((_, _, front, back, _),) = rows(card(text, choices=[text]))
    for side in (front, back):
        shown = html.fromstring(side.replace("<br>", "\n"))
        assert shown.find("p").text_content() == text
        assert {each.tag for each in shown.iterdescendants()} <= {
            "p",
            "ol",
            "li",
            "a",
            "small",
            "span",
        }
        assert side.startswith("<p>")
        assert not re.search(r"[\[{\\\t\n]", side)


def test_a_card_keeps_its_guid_when_reworded_and_links_its_page_on_the_back():
    ((guid, deck, front, back, _),) = rows(card())
    assert rows(card("Reworded"))[0][0] == guid != rows(card(kind="meaning"))[0][0]
    (link,) = html.fromstring(back).iter("a")
    assert link.get("href") == "http://127.0.0.1:1/?space=me#/read/d1?page=1"
    assert (deck, link.text, "Trials" in front) == ("Buddy::Trials", "Trials, p. i", False)


def test_a_concepts_cards_do_not_follow_each_other():
    cards = [card(c, concept_id=f"d1:{c}", kind=k) for c in "ab" for k in ("cloze", "meaning")]
    assert [html.fromstring(row[2]).text for row in rows(*cards)] == ["a", "b", "a", "b"]


def test_each_document_has_one_deck_of_its_own():
    assert rows(card(ref=ref("std::vector\nnotes")))[0][1] == "Buddy::std：：vector notes"
    older = SimpleNamespace(id="d0", title="TRIALS", added_at=NOW)
    assert rows(card(), library=Library("/", "me", [older]))[0][1] == "Buddy::Trials (d1)"


def concept(number, name, definition=""):
    return GraphConcept(
        **dict.fromkeys(("confidence", "weight", "confusions", "annotations", "questions"), 1),
        id=f"d1:{number}",
        name=name,
        definition=definition,
        plain=definition,
        page=1,
        ref=ref(),
        definition_ref=ref(),
        example=None,
        same_as=[],
        needs=[f"d1:{number - 1}"],
        aliases=[],
    )


def notes(title, names, text, sections=()):
    labels = [title, text, *(f"Look!{name}(here)" for name in names)]
    nodes = [Node(id="n", label=e, depth=min(n, 1), source_refs=[]) for n, e in enumerate(labels)]
    times = {"created_at": NOW, "updated_at": NOW}
    study = Study(
        "d1",
        Outline(
            title=title, kind="pdf", labels=["i"], lengths=[1], spoken=[None], sections=sections
        ),
        Graph(concepts=[concept(n, name, text) for n, name in enumerate(names)], edges=[]),
        Grasp(understood=["d1:0"], troubled=[], pages_read=[]),
        [Annotation(id="a", document_id="d1", page=1, quote=text, note=text, **times)],
        MindMap(method="rules", language="en", nodes=nodes, edges=[]),
    )
    return Notes(study, LIBRARY).files()


@pytest.mark.parametrize("title", ["Mind map", "C#: [[A]]/B | 100%%"])
def test_every_note_has_a_safe_name_of_its_own_and_every_link_reaches_one(title):
    files, reached = notes(title, NAMES, "Text"), set()
    assert len({path.casefold() for path in files}) == len(NAMES) + 3
    for path, text in files.items():
        name = path.removeprefix("Concepts/")
        assert not re.search(r'[\\/:*?"<>|#^\[\]]|^\.|^(con|nul)\.', name, re.IGNORECASE)
        assert len(name.encode()) < 100
        _, front, body = text.split("---\n", 2)
        assert "[[" not in [alias[:2] for alias in yaml.safe_load(front).get("aliases", [])]
        assert not re.search(r"(?<!\\)!\[|\]\]\(", body)
        assert len(WIKILINK.findall(body)) == body.count("[[")
        for target, _ in WIKILINK.findall(body):
            assert target.startswith(("./", "../"))
            whole = posixpath.normpath(posixpath.join(posixpath.dirname(path), target))
            reached.add(whole if whole.endswith(".md") else f"{whole}.md")
    assert reached == set(files)


def test_concepts_are_listed_by_chapter_under_a_lone_title_too():
    headings = (("Trials", 1, 1), ("Seeds", 2, 1), ("Soil", 2, 2))
    sections = [Section(title=title, level=level, page=page) for title, level, page in headings]
    assert (
        "### Seeds\n\n[[./Concepts/bee" in notes("Trials", ["bee"], "Text", sections)["Trials.md"]
    )


def test_a_name_that_a_file_cannot_have_is_its_alias():
    front = notes("Trials", ["C#"], "Text")["Concepts/C＃.md"].split("---\n")[1]
    assert yaml.safe_load(front) == {
        "aliases": ["C#"],
        "document": "Trials",
        "page": 1,
        "standing": "understood",
    }
    assert (file_name("Why?"), file_name(" "), file_name("com1")) == ("Why？", "Untitled", "com1_")


@pytest.mark.parametrize("text", AWKWARD)
def test_a_note_renders_as_the_text_that_was_written(text):
    shown = html.fromstring(MarkdownIt().enable(["table", "strikethrough"]).render(block(text)))
    assert {each.tag for each in shown.iter()} <= {"p", "br"}
    assert shown.text_content().split() == text.split()


@pytest.mark.parametrize("text", AWKWARD)
def test_no_text_becomes_one_of_obsidians_own_marks(text):
    for note in notes("Trials", ["bee"], text).values():
        body = re.sub(r"(?m)^#+ |\[[^\[\]]+\]\(http://127[^)]+\)", "", note.split("---\n", 2)[2])
        unescaped = re.sub(r"\\.", " ", WIKILINK.sub("", body))
        assert not re.search(r"(?m)[\[#^$<`@]|%%|==|::|://|www\.|^---", unescaped), note


def test_the_longest_name_is_the_one_mentioned():
    names = ["sample", "random sample", "C", "C#", "链接", "硬链接", "Pearson’s correlation"]
    mentions = Mentions([concept(n, name) for n, name in enumerate(names)])
    found = mentions.within("Random samples in C#, by Pearson’s correlation.", "创建硬链接时")
    assert [each.name for each in found] == [
        "random sample",
        "C#",
        "Pearson’s correlation",
        "硬链接",
    ]
