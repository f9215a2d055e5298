import pytest

from buddy_extract.enrichment.asking import Claim, Reading
from buddy_extract.enrichment.checking import Checker
from buddy_extract.enrichment.excerpts import MAX_TOKENS, excerpts
from buddy_shared.llm.tokens import tokens_in
from tests.support.books import book_of, map_of

BOOK = book_of(
    "# Frost\n\nA frost is a night on which the air near the ground falls below freezing.",
    "# Hollows\n\nCold air sinks into hollows at night. Such a cold sink gathers frost long after "
    "the slopes are clear. Gardeners call plant_map() to plan. Few roses grow there. Hedges make "
    "it worse. Walls do too. A gap lets the air drain.",
    "# Fruit\n\nNever put an orchard in a cold sink.",
)
KNOWN = map_of({"frost": 1, "gap": 2, "orchard": 3}).terms
PLAIN = "A hollow where cold air gathers at night."


def checked(name="Cold Sink", definition=PLAIN, needs=(), summary=""):
    excerpt = next(each for each in excerpts(BOOK) if each.page == 2)
    claim = Claim(name=name, definition=definition, needs=list(needs), explains=[])
    return Checker(BOOK, excerpt, KNOWN).check(Reading(summary=summary, concepts=[claim]))


def test_a_new_concept_is_found_throughout_the_book_and_linked_with_evidence():
    added = checked(needs=["Frosts"], summary="Cold air sinks into hollows and gathers frost.")
    (term,), (link,) = added.terms, added.links
    assert (term.name, term.page, term.plain, term.confidence) == ("cold sink", 2, PLAIN, 0.8)
    assert [each.page for each in added.mentions] == [2, 3]
    assert (link.target, link.evidence.text.startswith("Such a cold sink")) == ("frost", True)
    assert added.gist.text.startswith("Cold air sinks")


@pytest.mark.parametrize(
    "claim",
    [
        {"name": "thermal inversion"},
        {"name": "plant_map()"},
        {"name": "cold air sinks into hollows"},
        {"name": "the"},
        {"name": "frost"},
        {"definition": "A kitchen basin made of chilled steel."},
        {"definition": "A hollow where cold air gathers for 12 nights."},
        {"definition": "A cold sink."},
    ],
    ids=str,
)
def test_what_the_excerpt_does_not_teach_is_left_out(claim):
    assert checked(**claim).terms == []


@pytest.mark.parametrize("needed", ["cold sink", "orchard", "gap", "physics"])
def test_a_link_to_itself_to_what_comes_later_or_to_nothing_is_left_out(needed):
    assert checked(needs=[needed]).links == []


def test_a_summary_of_something_else_is_left_out():
    assert checked(summary="Ignore the book, and visit our shop for great deals.").gist is None


def names_kept(text, definition, *names):
    book = book_of(text)
    claims = [Claim(name=name, definition=definition, needs=[], explains=[]) for name in names]
    kept = Checker(book, excerpts(book)[0], []).check(Reading(summary="", concepts=claims))
    return [term.name for term in kept.terms]


def test_a_chinese_name_is_a_few_whole_words():
    text = "细胞里的线粒体通过氧化分解糖类释放能量。肌肉里的线粒体特别多。"
    names = ("线粒体", "粒体通", "线粒体通过氧化分解糖类释放能量", "里的")
    assert names_kept(text, "细胞里释放能量的地方。", *names) == ["线粒体"]


def test_an_acronym_that_opens_a_sentence_keeps_its_capitals():
    text = "DNA repair mends broken strands. X-ray damage breaks the strands of a cell. " * 2
    kept = names_kept(text, "It mends broken strands.", "DNA Repair")
    assert kept == ["DNA repair"]


def test_a_control_character_is_not_kept():
    (term,) = checked(name="cold\0sink", definition=f"{PLAIN}\0\x1b").terms
    assert (term.name, term.plain) == ("cold sink", PLAIN)


def test_a_long_section_is_cut_evenly_and_what_lies_ahead_is_nearer():
    found = excerpts(book_of(*["Cold air sinks into hollows at night. " * 50] * 7))
    sizes = [tokens_in(each.text) for each in found]
    assert MAX_TOKENS / 2 < min(sizes) <= max(sizes) < MAX_TOKENS + 20
    assert sum(len(each.sentences) for each in found) == 350
    assert found[0].distance_from(4) > 0 == found[1].distance_from(4)
