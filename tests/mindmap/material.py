"""Documents and outlines that were written for the tests, and what every map must satisfy."""

from buddy_extract.concepts.mapping import map_concepts
from buddy_mindmap.making import map_by_rules
from buddy_mindmap.source import Source
from tests.support.parsed import parse

# A sound outline of `textbooks.inference_pdf`.
OUTLINE = """\
# Judging garden trials
## Drawing a random sample [Page 2]
- The population is the whole group [Page 2]
  - We can seldom measure every member [Page 2]
- A sample is chosen by lot [Page 2]
## The null hypothesis [Page 3]
- An effect may be due to chance alone [Page 3]
  - State it before looking at results [Page 3]
## Evidence from the p-value [Page 4]
- A small p-value is hard to explain by luck [Page 4]
- Report the p-value, not only the verdict [Page 4]
## Frost pockets [Page 5]
- Cold air sinks, so tender seedlings die [Page 5]
## The compost trial [Page 6]
- Beans grew taller, with a p-value of 0.01 [Page 6]
- Compost is advised for beans only [Page 6]"""

SUBJECTS = {
    "yeast": "dough flour oven crust",
    "vinegar": "pickle brine cucumber jar",
    "custard": "egg cream vanilla whisk",
    "caramel": "sugar syrup toffee thermometer",
    "broth": "bone carrot ladle cauldron",
    "espresso": "bean grinder portafilter crema",
}


def paragraph(subject, turn=0):
    words = SUBJECTS[subject].split()
    a, b, c, d = words[turn % 4 :] + words[: turn % 4]
    return (
        f"{subject.title()} is the partner of the {a} in round {turn + 1}. "
        f"Careful cooks keep {subject} near the {b} and the {c}. "
        f"Without {subject} the {d} spoils the {a} quickly. "
        f"The {c} rewards patience whenever {subject} meets the {d}."
    )


def essay():
    """Six subjects in turn, with no heading."""
    return "\n\n".join(paragraph(subject, turn) for subject in SUBJECTS for turn in range(3))


def lecture_srt():
    """The essay as speech: a sentence each 15 seconds, so a subject each three minutes."""

    def at(second):
        return f"00:{second // 60:02}:{second % 60:02},000"

    sentences = essay().replace("\n\n", " ").removesuffix(".").split(". ")
    cues = (f"{n + 1}\n{at(15 * n)} --> {at(15 * n + 15)}\n{s}.\n" for n, s in enumerate(sentences))
    return "\n".join(cues).encode()


def read(content, filename):
    book = parse(content, filename)
    return Source(book), map_concepts(book)


def drawn(content, filename):
    return map_by_rules("doc", *read(content, filename)).model_dump()


def labels(mind_map, depth=None):
    return [node["label"] for node in mind_map["nodes"] if depth in (None, node["depth"])]


def assert_sound(mind_map, pages):
    root, *nodes = mind_map["nodes"]
    depths = {node["id"]: node["depth"] for node in mind_map["nodes"]}
    assert root["depth"] == 0
    assert 5 <= len(labels(mind_map, 1)) <= 10
    assert max(depths.values()) in (2, 3)
    assert len({label.casefold() for label in labels(mind_map)}) == len(depths)
    assert [edge["target"] for edge in mind_map["edges"]] == [node["id"] for node in nodes]
    assert all(depths[edge["target"]] == depths[edge["source"]] + 1 for edge in mind_map["edges"])
    assert all(node["source_refs"] for node in nodes)
    cited = [ref["page"] for node in nodes for ref in node["source_refs"]]
    assert 1 <= min(cited) <= 1 + pages / 4
    assert pages * 3 / 4 <= max(cited) <= pages
