import pytest

from buddy_extract.concepts.mapping import map_concepts
from buddy_shared.contracts.books import Block, Book, Cue, Page

TALK = [
    "Alright guys so today we have a bunch of really cool stuff. So the thing is that basically "
    "a glacier is just a big slow river of ice that moves under its own weight. And you guys can "
    "see the glacier here and the people on the glacier. Any questions about that stuff so far?",
    "Okay so the glacier pushes a pile of rock and mud in front of it as it goes. "
    "And this is what's known as a moraine. So people walk on the moraine all the time. "
    "And this rock is a funny color like the people in the back can see. That is a good question.",
    "So now the meltwater comes out of the moraine. And the meltwater is really cold you guys. "
    "People actually drink the meltwater which is kind of a crazy thing to do with your time.",
]


def lecture(*talk):
    pages = [
        Page(
            number=number,
            label=f"{2 * number}:00",
            text=text,
            blocks=[Block(kind="prose", start=0, end=len(text))],
            cues=[Cue(offset=0, start=120 * number, end=120 * number + 119)],
        )
        for number, text in enumerate(talk, 1)
    ]
    return map_concepts(Book(title="Ice", kind="transcript", pages=pages, sections=[]))


@pytest.fixture(scope="module")
def found():
    return lecture(*TALK)


def test_concepts_are_the_subject_and_not_the_chatter(found):
    assert [term.name for term in found.terms] == ["glacier", "moraine", "meltwater"]


def test_a_spoken_definition_is_quoted_without_its_lead_in(found):
    glacier, moraine, meltwater = (term.definition for term in found.terms)
    assert glacier.text.startswith("a glacier is just a big slow river of ice")
    assert "a pile of rock and mud" in moraine.text
    assert moraine.text in TALK[1]
    assert meltwater is None


def test_a_term_depends_on_what_was_used_to_introduce_it(found):
    needs = {(link.source, link.target) for link in found.links if link.type == "depends_on"}
    assert needs >= {("moraine", "glacier")}
    assert ("glacier", "moraine") not in needs


def test_a_chinese_speaker_names_a_thing_and_then_explains_it():
    talk = "好，我们继续。地质上有个叫「冰碛」的东西。冰碛就是冰川推到前面的那一堆石头和泥。"
    definitions = {term.name: term.definition for term in lecture(talk).terms}
    assert "那一堆石头和泥" in definitions["冰碛"].text
