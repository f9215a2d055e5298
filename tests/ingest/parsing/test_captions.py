"""SRT, WebVTT and SBV, as tools write them and as they arrive damaged."""

import pytest

from buddy_ingest.parsing.transcript.captions import read_captions
from buddy_ingest.parsing.transcript.sentences import restore_sentences
from buddy_ingest.parsing.transcript.speech import timed_words
from buddy_shared.errors import InvalidError
from tests.support.lectures import srt, stamp
from tests.support.parsed import blocks, parse

LINES = [
    "潮汐是海水的周期性涨落。",
    "它主要由月球的引力引起，太阳也有影响。",
    "我们今天就来讨论这个现象。",
]


def said(book):
    """Give each cue's start and text."""
    return [
        (cue.start, page.text[cue.offset : end].strip())
        for page in book.pages
        for cue, end in zip(page.cues, [*(c.offset for c in page.cues[1:]), None], strict=True)
    ]


@pytest.mark.parametrize(
    "text",
    [
        "1\n00:00:01,500 --> 00:00:04,000\nTides rise\ntwice a day.\n\n"
        "2\n01:00:04,000 --> 01:00:06,000 X1:4 X2:9\n<i>The Moon</i> {\\an8}pulls them.\n",
        "WEBVTT\n\nSTYLE\n::cue { color: red }\n\nopening\n00:01.500 --> 00:04.000 align:start\n"
        "Tides rise twice a day.\n\nNOTE check\nthis\n\nsecond cue\n"
        "01:00:04.000 --> 01:00:06.000\n<c.loud>The&nbsp;Moon</c> pulls them.\n\nNOTE the end\n",
        "0:00:01.500,0:00:04.000\nTides rise[br]twice a day.\n\n"
        "1:00:04.000,1:00:06.000\nThe Moon pulls them.",
        "00:00:01.5 --> 00:00:04\nTides rise twice a day.\n7\n"
        "1:00:04,000 --> 1:00:06,000\nThe Moon pulls them.",
    ],
    ids=["srt", "webvtt", "sbv", "careless srt"],
)
def test_each_format_gives_the_same_cues(text):
    book = parse(text, "tides")
    assert said(book) == [(1.5, "Tides rise twice a day."), (3604, "The Moon pulls them.")]
    assert [page.label for page in book.pages] == ["0:01", "1:00:04"]
    assert (book.kind, book.warnings) == ("transcript", [])


@pytest.mark.parametrize(
    "saved",
    [
        srt(LINES).encode("utf-8-sig"),
        f"\n\n{srt(LINES)}".replace("\n", "\r\n").encode(),
        srt(LINES).encode("utf-16"),
        srt(LINES).encode("utf-16-be"),
        srt(LINES).encode("gb18030"),
    ],
    ids=["mark", "blank lines and CRLF", "UTF-16", "UTF-16 with no mark", "GB18030"],
)
def test_however_a_file_was_saved_its_cues_are_the_same(saved):
    assert said(parse(saved, "a.srt")) == list(zip([0, 3, 6], LINES, strict=True))


def youtube(lines):
    text, above = "WEBVTT\nKind: captions\nLanguage: en\n\n", " "
    for at, line in enumerate(lines):
        start, blink, end = (stamp(2 * at + more, ".") for more in (0, 1.99, 2))
        first, *rest = line.split()
        timed = first + "".join(f"<{start}><c> {word}</c>" for word in rest)
        text += f"{start} --> {blink} align:start position:0%\n{above}\n{timed}\n\n"
        text += f"{blink} --> {end} align:start position:0%\n{line}\n \n\n"
        above = line
    return text


def bare(book):
    return [(start, text.lower().replace(".", "")) for start, text in said(book)]


def test_scrolling_captions_give_each_phrase_once_and_keep_real_repeats():
    lines = ["the tide comes in", "again and again", "again and again", "42", "the tide comes in"]
    assert bare(parse(youtube(lines), "a.vtt")) == list(zip(range(0, 10, 2), lines, strict=True))


def test_live_captions_that_grow_give_each_word_once():
    book = parse(srt(["the tide", "the tide comes", "the tide comes in\nat noon"]), "a.srt")
    assert bare(book) == [(0, "the tide"), (3, "comes"), (6, "in at noon")]


def test_a_repeat_in_ordinary_captions_is_the_speakers_own():
    assert parse(srt(["No.", "No.", "Stop."]), "a.srt").pages[0].text == "No. No. Stop."


def test_markup_and_sounds_go_but_what_only_looks_like_them_stays():
    lines = ["(door closes)", "[Music] Use vector<int> if a < b &amp; c[i] > d.", "Run a >> b."]
    text = parse(srt(lines), "a.srt").pages[0].text
    assert text == "Use vector<int> if a < b & c[i] > d. Run a >> b."


def test_a_lecture_on_sound_or_on_types_loses_no_words():
    said = "Add a term (Gaussian noise) to x[noise], call play(music) and give a List<U>."
    lines = [said, "<I>Yes</I> (background noise) it is."]
    assert parse(srt(lines), "a.srt").pages[0].text == f"{said} Yes it is."


def test_a_new_speaker_starts_a_paragraph():
    lines = ["<v Ana>Is it high?", "<v Ana>Or low?", "<v Bo>It is high.", ">> Thank you."]
    found = [text for _, text in blocks(parse(srt(lines), "a.srt").pages[0])]
    assert found == ["Is it high? Or low?", "It is high.", "Thank you."]


def test_damaged_times_are_named_and_their_words_kept():
    text = srt(["One.", "Two.", "Three."]).replace("00:00:03,000 -->", "00:0x:03 -->")
    book = parse(text + "4\n00:00:09,000 --", "a.srt")
    assert book.pages[0].text == "One. Two. Three."
    assert book.warnings[0].startswith("The times on lines 6, 14 are damaged.")


def test_cues_out_of_order_are_sorted():
    first, second, _ = srt(["One.", "Two."]).split("\n\n")
    book = parse(f"{second}\n\n{first}", "a.srt")
    assert said(book) == [(0, "One."), (3, "Two.")]
    assert "out of order" in book.warnings[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Only words.", "no caption with a time"),
        ("WEBVTT\n", "no caption"),
        (srt("♪"), "no speech"),
    ],
)
def test_a_file_with_nothing_to_read_says_why(text, cause):
    with pytest.raises(InvalidError, match=cause):
        parse(text, "a.vtt")


def test_the_title_is_the_files_name_without_a_downloaders_tags():
    assert parse(srt(["Hi."]), "Tides v1.2 [aB3_dE-6gH9].en-US.srt").title == "Tides v1.2"


@pytest.mark.parametrize("arrow", ["–>", "—>", "→"])
def test_an_arrow_that_a_word_processor_changed_still_starts_a_cue(arrow):
    text = srt(LINES).replace("03,000 -->", f"03,000 {arrow}")
    assert said(parse(text, "a.srt")) == list(zip([0, 3, 6], LINES, strict=True))


def test_spaces_on_the_line_between_cues_leave_names_and_notes_out_of_the_speech():
    text = (
        "webvtt\n \nNOTE mine\n \nfirst\n00:01.000 --> 00:02.000\nTides rise.\n"
        " \nsecond\n00:03.000 --> 00:04.000\nThey fall.\n"
    )
    assert said(parse(text, "a.vtt")) == [(1, "Tides rise."), (3, "They fall.")]


def test_a_long_lecture_with_no_spaces_keeps_each_of_its_sentences():
    words = timed_words(read_captions(srt(LINES * 200)).captions)
    assert [each.text for each in restore_sentences(words)[0]] == LINES * 200
