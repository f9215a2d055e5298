"""Captions as a stream of timed words, with the pauses between them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import median

from buddy_ingest.parsing.characters import UNSPACED, line_joint
from buddy_ingest.parsing.transcript.captions import TURN, Caption

# Sounds are named in brackets. Other bracketed words may be what the lecture is about.
_SOUNDS = (
    r"music|applause|laugh\w*|silence|inaudible|cough\w*|blank_audio|crosstalk|cheer\w*"
    r"|音乐|音樂|掌声|掌聲|笑声|笑聲|笑"
)
# "Gaussian noise" is no sound, and brackets straight after a name are code: play(music).
_SOUND = re.compile(
    rf"""(?<![a-z\d_]) [\[(（【] \ ?
    (?: (?:\w+\ )? (?:{_SOUNDS}) (?:\ \w+)? | (?:(?:background|crowd|audience)\ )? noise )
    \ ? [\])）】] | [♪♫]+""",
    re.IGNORECASE | re.VERBOSE,
)
_ONLY_A_SOUND = re.compile(r"[\[(][A-Za-z]+(?: [A-Za-z]+){0,3}[\])]")
# People who write captions by hand borrow Markdown's marks.
_PAIRED_MARKS = re.compile(r"(?<![\w*`])(\*\*|~~|_)(?=[^\s*_])(.{1,200}?)(?<=\S)\1(?![A-Za-z\d*])")
_NEW_SPEAKER = re.compile(r"^[-–] (?=[^a-z])|(?:^| )>>+ ?(?=[A-Z\[])|^>>+ ?")
_PIECE = re.compile(r"(?:[^\s。！？]|[。！？](?=[。！？”」）])){1,200}[。！？]?|[。！？]")
_STOP = re.compile(r"(?<!\.)[.!?。！？]+[\"'”’)）」]*$")
# A cue this long is a paragraph, so its words get times of their own.
_LONG_SECONDS = 15
_SHARE_SECONDS = 5


@dataclass
class Word:
    """Whatever stands between spaces: in Chinese, a phrase. Its times are those of its cue.

    `joint` stands before it. `pause` is the silence after it, which is known only where a cue ends.
    """

    text: str
    joint: str
    start: float
    end: float
    starts_turn: bool = False
    ends_cue: bool = False
    pause: float = 0.0

    @property
    def has_stop(self) -> bool:
        return bool(_STOP.search(self.text))


def timed_words(captions: list[Caption]) -> list[Word]:
    """Give the words that are spoken. Cues that overlap end where the next begins."""
    said = [(caption, words) for caption in captions if (words := list(_words(caption)))]
    starts = [caption.start for caption, _ in said]
    found: list[Word] = []
    cues = []
    voice = ""
    for (caption, words), following in zip(said, [*starts[1:], None], strict=False):
        end = (
            min(caption.end, following) if following and following > caption.start else caption.end
        )
        _share_out(words, caption.start, end)
        words[0].joint = line_joint(found[-1].text, words[0].text) if found else ""
        words[0].starts_turn |= caption.voice not in ("", voice)
        words[-1].ends_cue = True
        words[-1].pause = max(0.0, (following or end) - end)
        voice = caption.voice or voice
        found += words
        cues.append(words)
    _add_hidden_pauses(cues)
    return found


def _words(caption: Caption) -> Iterator[Word]:
    before = ""
    for line in caption.lines:
        if _ONLY_A_SOUND.fullmatch(line) and len(caption.lines) == 1:
            continue
        line = _PAIRED_MARKS.sub(r"\2", _SOUND.sub(" ", line)).strip()
        for turn, text in enumerate(_NEW_SPEAKER.split(line.replace(f"{TURN} {TURN}", TURN))):
            for index, piece in enumerate(_PIECE.finditer(text)):
                spaced = " " if text[piece.start() - 1].isspace() else ""
                joint = spaced if index else line_joint(before, piece[0])
                yield Word(piece[0], joint, 0, 0, starts_turn=turn > 0 and index == 0)
                before = piece[0]


def _share_out(words: list[Word], start: float, end: float) -> None:
    shares = round((end - start) / _SHARE_SECONDS) if end - start > _LONG_SECONDS else 1
    step, total, passed = (end - start) / shares, _length(words), 0
    for word in words:
        share = shares * passed // total
        word.start, word.end = round(start + share * step, 3), round(start + (share + 1) * step, 3)
        passed += _length([word])
    words[-1].end = end


def _add_hidden_pauses(cues: list[list[Word]]) -> None:
    """Automatic captions stay up through a silence, which shows only as a very slow cue."""
    if not cues:
        return
    seconds = [words[-1].end - words[0].start for words in cues]
    pace = median(took / _length(words) for took, words in zip(seconds, cues, strict=True))
    for took, words in zip(seconds, cues, strict=True):
        # The silence may lie anywhere in the cue, so only some of it counts for the end.
        words[-1].pause += max(0.0, took - 1.3 * pace * _length(words)) / 2


def _length(words: list[Word]) -> int:
    """A Chinese character takes about as long to say as three letters."""
    return sum(len(word.text) + 1 + 2 * len(UNSPACED.findall(word.text)) for word in words)
