import pytest

from buddy_mindmap.headings import is_apparatus, title_of
from buddy_mindmap.parts import body_of
from buddy_mindmap.rules.clauses import clauses_about
from buddy_mindmap.rules.naming import Namer
from buddy_mindmap.rules.subjects import Subjects
from buddy_mindmap.topics import Topic, tidy
from tests.mindmap.material import (
    SUBJECTS,
    assert_sound,
    drawn,
    essay,
    labels,
    lecture_srt,
    paragraph,
    read,
)
from tests.support.textbooks import inference_pdf, long_pdf

ASPECTS = ("Choosing", "Storing", "Serving")


def cookbook():
    """Eighteen chapters, three on each subject, with all the usual apparatus."""
    chapters = [(aspect, subject) for subject in SUBJECTS for aspect in ASPECTS]
    body = (
        f"## Chapter {n}. {aspect} {subject}\n\n{paragraph(subject, n)}\n\n"
        "### Exercises\n\nWeigh three pebbles and report their total mass."
        for n, (aspect, subject) in enumerate(chapters, 1)
    )
    front = "# The Larder\n\n## Preface\n\nMy aunt typed the whole manuscript on Sundays."
    return "\n\n".join([front, *body, "## Index\n\nbone, 12\n\ncrema, 31"])


def subjects_in(label):
    return [s for s, words in SUBJECTS.items() if {s, *words.split()} & set(label.lower().split())]


def test_chapters_become_core_points_with_definitions_beneath():
    found = drawn(inference_pdf(), "trials.pdf")
    assert_sound(found, pages=6)
    assert labels(found, 1) == ["Samples", "Doubt", "Evidence", "Weather", "A trial of compost"]
    at = labels(found).index("Frost pocket")
    definition = found["nodes"][at + 1]
    assert definition["label"] == "A frost pocket is a hollow in which cold air gathers at night."
    assert [(ref["page"], ref["label"]) for ref in definition["source_refs"]] == [(5, "4")]


def test_many_chapters_are_grouped_by_subject_and_the_apparatus_is_left_out():
    found = drawn(cookbook(), "larder.md")
    assert_sound(found, pages=len(read(cookbook(), "larder.md")[0].book.pages))
    assert all(len(subjects_in(label.replace(",", ""))) == 1 for label in labels(found, 1))
    everything = " ".join(labels(found))
    assert all(f"{aspect} {subject}" in everything for subject in SUBJECTS for aspect in ASPECTS)
    for noise in ("Chapter", "Preface", "manuscript", "Exercises", "pebbles", "Index"):
        assert noise not in everything


def test_few_chapters_are_opened_up_and_a_stock_heading_says_its_subject():
    first, *others = SUBJECTS
    sections = "".join(f"## On {subject}\n\n{paragraph(subject)}\n\n" for subject in others)
    found = drawn(f"# Introduction\n\n{paragraph(first)}\n\n# Recipes\n\n{sections}", "notes.md")
    opening, *rest = labels(found, 1)
    assert opening.startswith("Introduction: ")
    assert "yeast" in opening
    assert len(rest) >= 4


@pytest.mark.parametrize(("content", "name"), [(essay(), "essay.txt"), (lecture_srt(), "talk.srt")])
def test_text_without_headings_is_cut_where_its_subject_changes(content, name):
    found = drawn(content, name)
    assert len(labels(found, 1)) >= 5
    named = [subjects_in(label.replace(",", "")) for label in labels(found, 1)]
    assert all(named)
    assert len({subject for each in named for subject in each}) >= 5


def test_a_lectures_core_points_run_from_its_start_to_its_end():
    nodes = drawn(lecture_srt(), "talk.srt")["nodes"]
    refs = [node["source_refs"][0] for node in nodes if node["depth"] == 1]
    assert (refs[0]["start_time"], refs[-1]["end_time"]) == ("0:00", "18:00")


def test_a_long_book_without_headings_gets_a_map_of_bounded_size():
    found = drawn(long_pdf(80), "minerals.pdf")
    assert_sound(found, pages=80)
    assert len(found["nodes"]) <= 140


def test_hundreds_of_headings_get_a_map_of_bounded_size():
    days = (f"# Day {n} with {s}\n\n{paragraph(s, n)}" for s in SUBJECTS for n in range(100))
    found = drawn(diary := "\n\n".join(days), "diary.md")
    assert_sound(found, pages=len(read(diary, "diary.md")[0].book.pages))
    assert len(found["nodes"]) <= 140


@pytest.mark.parametrize(
    ("content", "word"),
    [
        ("Tides follow the moon.", "moon"),
        ("# Packing\n\n- tent\n- stove\n- rope", "stove"),
        ("# Glossary\n\nA fjord is a deep inlet that a glacier has carved.", "fjord"),
        ("# Alpha\n\n# Beta\n\n# Gamma", "beta"),
        ("# 1\n\nBees dance to show the way.\n\n# 2\n\nAnts lay trails of scent.", "ants"),
        ("```\nx = 1\n```", "x = 1"),
    ],
)
def test_a_scrap_gets_a_small_map_with_no_padding(content, word):
    found = drawn(content, "scrap.md")
    assert 1 <= len(labels(found, 1)) <= 3
    assert any(word in label.lower() for label in labels(found)[1:])
    assert all(node["source_refs"] for node in found["nodes"][1:])


def test_a_chinese_book_keeps_its_titles_without_their_numbers():
    titles = ["种子", "土壤", "灌溉", "施肥", "收获"]
    chapters = (
        f"# 第{number}章 {title}\n\n{title}是农业生产的重要环节。农民每年都要检查{title}的情况。"
        for number, title in zip("一二三四五", titles, strict=True)
    )
    found = drawn("\n\n".join([*chapters, "# 参考文献\n\n农业手册，1999。"]), "农事.md")
    assert (found["language"], labels(found, 1)) == ("zh", titles)


@pytest.mark.parametrize(
    ("heading", "title"),
    [
        ("Chapter 3: Tides", "Tides"),
        ("A.2.1 Loops", "Loops"),
        ("Part 3", ""),
        ("1984 and after", "1984 and after"),
        ("3D printing", "3D printing"),
        ("A tale of two", "A tale of two"),
    ],
)
def test_a_title_loses_only_its_numbering(heading, title):
    assert title_of(heading) == title


def test_a_definition_is_cut_out_of_running_speech():
    speech = "okay so a ladle is a deep spoon for serving soup and we'll come back to the pot"
    assert [text for _, text in clauses_about("ladle", speech)] == [
        "a ladle is a deep spoon for serving soup"
    ]
    assert not list(clauses_about("ladle", "the end of the ladle is a hook for hanging it up high"))


@pytest.mark.parametrize(
    ("name", "speech"),
    [
        ("spoon", "the slotted spoon lets you lift dumplings from water"),
        ("function", "sqrt function returns the square root of a number"),
        ("ladle", "a ladle is a spoon and like the soup pot"),
        ("ladle", "a ladle is what is serving the soup is made of steel"),
    ],
)
def test_the_end_of_a_longer_name_or_a_false_start_gives_no_definition(name, speech):
    assert not list(clauses_about(name, speech))


def test_a_definition_loses_its_stutter():
    speech = "a ladle is like basically the the deepest spoon of a kitchen"
    assert [text for _, text in clauses_about("ladle", speech)] == [
        "a ladle is the deepest spoon of a kitchen"
    ]


@pytest.mark.parametrize(
    ("name", "root"),
    [
        ("kitchen-basics.en.srt", "Kitchen basics"),
        ("slow-cooked-broths.srt", "Slow-cooked broths"),
        ("pH-and-Pickles.srt", "pH-and-Pickles"),
    ],
)
def test_a_files_name_is_written_as_words_at_the_root(name, root):
    content = lecture_srt().replace(b"Without broth", b"Without slow-cooked broth")
    assert labels(drawn(content, name), 0) == [root]


def test_a_lectures_asides_name_nothing():
    aside = (
        b"We meet in the Harlow Annex. The Harlow Annex is a building by the river. "
        b"Find the Harlow Annex for office hours. Yeast is the partner"
    )
    found = drawn(lecture_srt().replace(b"Yeast is the partner", aside, 1), "talk.srt")
    assert not any("Harlow" in label or "office" in label for label in labels(found, 1))


def test_a_lectures_title_does_not_open_with_what_its_siblings_has():
    source, concepts = read(lecture_srt(), "talk.srt")
    namer, part = Namer(source, Subjects(source, concepts)), body_of(source).children[0]
    first = next(iter(namer.titles(part, beside=""))).split()[0]
    assert first.lower() not in next(iter(namer.titles(part, beside=first))).lower()


def test_a_numbered_list_gives_no_bare_numbers():
    found = drawn("# Packing\n\n1. Tent\n2. Stove\n3. Rope", "list.md")
    assert labels(found) == labels(drawn("# Packing\n\n- Tent\n- Stove\n- Rope", "list.md"))


@pytest.mark.parametrize(
    ("title", "left_out"),
    [
        ("Solutions to selected exercises", True),
        ("Answers to odd-numbered problems", True),
        ("Solutions to the heat equation", False),
        ("Solutions to boundary value problems", False),
    ],
)
def test_only_the_solutions_to_exercises_are_left_out(title, left_out):
    assert is_apparatus(title) == left_out


def shape(topic):
    return {child.label: shape(child) for child in topic.children}


def test_tidying_merges_twins_lifts_an_echos_children_and_bounds_the_depth():
    def topic(label, *children):
        return Topic(label, children=list(children))

    root = topic(
        "Sea",
        topic("Tides", topic("The tide.", topic("Spring", topic("Moon", topic("Too deep"))))),
        topic("Waves", topic("Swell"), topic("Currents", topic("Gyres"))),
        topic("tides", topic("Neap"), topic("swells")),
        topic("Currents"),
    )
    assert shape(tidy(root)) == {
        "Tides": {"Spring": {"Moon": {}}, "Neap": {}, "swells": {}},
        "Waves": {"Gyres": {}},
        "Currents": {},
    }
