"""Captions, in each format and however they were saved."""

import json
from itertools import accumulate

from hypothesis import given
from hypothesis import strategies as st

from buddy_ingest.parsing.decoding import decode
from buddy_ingest.parsing.transcript.captions import Caption, read_captions
from buddy_ingest.parsing.transcript.rolling import unroll
from tests.properties.seeded import SAVINGS, SEEDED
from tests.support.lectures import stamp
from tests.support.parsed import parse

WORDS = ["the", "tide", "rises", "so", "we", "café", "List<U>", "dy/dx", "潮汐", "moon.", "why?"]
LINES = st.lists(st.sampled_from(WORDS), min_size=1, max_size=8).map(" ".join)


@st.composite
def lectures(draw):
    timed = st.tuples(st.integers(300, 90_000), st.integers(100, 40_000), LINES)
    cues = draw(st.lists(timed, min_size=1, max_size=12))
    ends = accumulate(gap + length for gap, length, _ in cues)
    return [
        Caption((end - length) / 1000, end / 1000, [line])
        for end, (_, length, line) in zip(ends, cues, strict=True)
    ]


def srt(cues):
    return "".join(
        f"{n}\n{stamp(c.start)} --> {stamp(c.end)}\n{c.lines[0]}\n\n" for n, c in enumerate(cues, 1)
    )


def webvtt(cues):
    return "WEBVTT\n\n" + "".join(
        f"cue-{n}\n{stamp(c.start, '.')} --> {stamp(c.end, '.')} align:start\n{c.lines[0]}\n\n"
        for n, c in enumerate(cues)
    )


def sbv(cues):
    return "".join(f"{stamp(c.start, '.')},{stamp(c.end, '.')}\n{c.lines[0]}\n\n" for c in cues)


def whisper(cues):
    segments = [{"start": c.start, "end": c.end, "text": f" {c.lines[0]}"} for c in cues]
    return json.dumps({"segments": segments}, indent=2, ensure_ascii=False)


@SEEDED
@given(lectures(), st.sampled_from([srt, webvtt, sbv, whisper]), SAVINGS, st.integers(0, 3))
def test_the_cues_are_the_same_in_any_format_however_it_was_saved(cues, write, save, blank_lines):
    found = read_captions(decode(save("\n" * blank_lines + write(cues))).text)
    assert (found.captions, found.warnings) == (cues, [])


@SEEDED
@given(lectures())
def test_a_book_has_each_spoken_letter_once_and_its_times_in_order(cues):
    def letters(texts):
        return [each for each in "".join(texts).lower() if each.isalnum()]

    pages = parse(srt(cues), "a.srt").pages
    assert letters(page.text for page in pages) == letters(cue.lines[0] for cue in cues)
    starts = [cue.start for page in pages for cue in page.cues]
    assert starts == sorted(starts)
    assert cues[0].start == starts[0] <= starts[-1] <= cues[-1].end


@SEEDED
@given(st.lists(LINES, min_size=2, max_size=12))
def test_scrolling_gives_each_line_once_at_its_first_time_even_if_it_is_said_again(lines):
    cues = []
    for at, line in enumerate(lines):
        cues.append(Caption(2 * at, 2 * at + 1.99, lines[max(at - 1, 0) : at + 1]))
        cues.append(Caption(2 * at + 1.99, 2 * at + 2, [line]))
    found = [(cue.start, cue.lines) for cue in unroll(cues)]
    assert found == [(2 * at, [line]) for at, line in enumerate(lines)]
