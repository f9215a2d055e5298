"""Transcripts that recognisers and downloaders save as JSON."""

import json

import pytest

from buddy_ingest.parsing.formats import detect
from buddy_shared.errors import InvalidError
from tests.ingest.parsing.test_captions import said
from tests.support.parsed import blocks, parse

CUES = [(1.5, 4, "Tides rise."), (64, 66, "The Moon pulls them.")]


def read(value):
    return parse(json.dumps(value), "talk.json")


def clock(seconds):
    return f"00:{int(seconds // 60):02}:{seconds % 60:06.3f}".replace(".", ",")


@pytest.mark.parametrize(
    "value",
    [
        {
            "text": "All that was said. " * 300,
            "segments": [{"start": a, "end": b, "text": f" {text}"} for a, b, text in CUES],
        },
        {
            "transcription": [
                {"timestamps": {"from": clock(a), "to": clock(b)}, "text": t} for a, b, t in CUES
            ]
        },
        [{"text": text, "start": a, "duration": b - a} for a, b, text in CUES],
        {
            "events": [
                {"tStartMs": a * 1000, "dDurationMs": (b - a) * 1000, "segs": [{"utf8": text}]}
                for a, b, text in CUES
            ]
        },
        {"body": [{"from": a, "to": b, "content": text} for a, b, text in CUES]},
        {"segments": [{"startTime": str(a), "endTime": str(b), "body": t} for a, b, t in CUES]},
    ],
    ids=["Whisper", "whisper.cpp", "a plain list", "YouTube", "Bilibili", "podcast"],
)
def test_each_layout_gives_the_same_cues(value):
    book = read(value)
    assert said(book) == [(start, text) for start, _, text in CUES]
    assert (book.kind, book.pages[-1].cues[-1].end, book.warnings) == ("transcript", 66, [])


def test_a_speaker_starts_a_paragraph_and_a_damaged_time_is_named():
    cues = [{"start": 0, "text": "Why?", "speaker": "A"}, {"text": "The Moon.", "speaker": "B"}]
    book = read(cues)
    assert [text for _, text in blocks(book.pages[0])] == ["Why?", "The Moon."]
    assert "of caption 2 are damaged" in book.warnings[0]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ('[{"start": 1500, "end": 4000, "text": "Tides rise."}]', "in milliseconds"),
        ('[{"start": 1.5,\n"text": "Tides', "cut short on line 2"),
        ('{"segments": ' + "[" * 5000, "nested too deeply"),
        ('[{"start": "2024-03-01", "text": "I ran."}]', 'give each record a "ts"'),
    ],
    ids=["milliseconds", "cut short", "nested", "no times"],
)
def test_a_transcript_that_cannot_be_read_says_why(text, reason):
    with pytest.raises(InvalidError, match=reason):
        parse(text, "talk.json")


def test_a_record_with_a_start_is_still_a_record():
    assert detect("a.json", b'[{"start": 9, "text": "I ran.", "ts": "2024-03-01"}]') == "log"


def test_a_fence_and_a_comment_are_passed_over():
    text = '```json\n// Week 3\n[{"start": 1.5, "text": "Tides rise."}]\n```\n'
    assert said(parse(text, "talk.json")) == [(1.5, "Tides rise.")]
