import pytest

from buddy_mindmap.parts import body_of
from buddy_mindmap.topics import flatten
from buddy_mindmap.written.grounding import ground
from buddy_mindmap.written.outline import parse
from tests.mindmap.material import lecture_srt, read
from tests.support.textbooks import inference_pdf


@pytest.fixture(scope="module")
def book():
    return read(inference_pdf(), "trials.pdf")[0]


@pytest.fixture(scope="module")
def lecture():
    return read(lecture_srt(), "talk.srt")[0]


def refs(source, *lines, translated=False):
    outline = parse("\n".join(["# Title", *lines, "## Thank you for reading"]), spoken=True)
    grounded = ground(outline, source, body_of(source), translated=translated)
    nodes, _ = flatten(grounded.root, "doc", source.book)
    return {node.label: node.source_refs for node in nodes[1:]}


def pages(source, *lines, **options):
    found = refs(source, *lines, **options)
    return {label: [ref.page for ref in each] for label, each in found.items()}


@pytest.mark.parametrize(
    "citation", ["[Page 5]", "", "[Page 99]", "[Page 0]", "[Page 2]", "[1:30]"]
)
def test_a_missing_impossible_or_wrong_page_is_repaired(book, citation):
    assert pages(book, f"## Cold air kills seedlings {citation}") == {
        "Cold air kills seedlings": [5]
    }


def test_a_page_that_bears_the_line_is_kept_though_another_would_too(book):
    assert pages(book, "## Small p-value [Page 6]") == {"Small p-value": [6]}
    assert pages(book, "## Null hypothesis [Page 3-4]") == {"Null hypothesis": [3, 4]}


def test_an_invented_line_or_number_is_dropped(book):
    lines = [
        "- Volcanoes erupt on Jupiter [Page 6]",
        "- For the peas the p-value was 0.73 [Page 6]",
    ]
    assert pages(book, "## Compost [Page 6]", *lines) == {"Compost": [6]}


def test_thanks_are_dropped_but_a_cause_is_kept(book):
    cause = "Thanks to cold air, tender seedlings die"
    found = pages(book, f"## {cause} [Page 5]", "## Thanks to the gardeners [Page 5]")
    assert found == {cause: [5]}


def test_a_heading_in_the_models_own_words_stands_on_its_children(book):
    found = pages(book, "## Meteorological hazards", "- Frost pocket")
    assert found == {"Meteorological hazards": [5], "Frost pocket": [5]}


def test_a_translation_keeps_a_possible_page_and_is_held_to_its_numbers(book):
    lines = ["## 霜冻 [第5页]", "## 堆肥 [第50页]", "## 概率为 0.73 [第6页]"]
    assert pages(book, *lines, translated=True) == {"霜冻": [5]}


def test_a_time_is_kept_if_the_words_are_spoken_then_and_repaired_if_not(lecture):
    found = refs(
        lecture,
        "## Custard and cream [06:15-08:30]",
        "## Caramel and toffee [00:30]",
        "## Espresso grinder [1:02:03]",
    )
    (custard,), (caramel,), (espresso,) = found.values()
    assert (custard.type, custard.start_time, custard.end_time) == ("video", "6:15", "8:30")
    assert 9 <= int(caramel.start_time.split(":")[0]) < 12
    assert 15 <= int(espresso.start_time.split(":")[0]) < 18
