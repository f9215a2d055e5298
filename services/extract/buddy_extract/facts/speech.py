"""Which of a speaker's words are meant as their own: not pasted, quoted, or said in a role."""

import re

HIDDEN = "X"

_NOT_SPEECH = re.compile(
    r"""```.*?(?:```|\Z)
    | \[[a-z]+:[^\[\]]{0,500}\]
    | ^[ \t]{0,8}(?:>|\#|//|--|\|)[^\n]*
    | ^(?:On\ [^\n]{5,120}\ wrote:|-{2,9}\ ?(?:Original|Forwarded)\ [Mm]essage).*""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_QUOTED = re.compile(
    r""""[^"]{1,4000}" | “[^“”]+” | 「[^「」]+」 | `[^`\n]+`
    | (?<![\w.,!?])['‘](?=\w)(?:[^'‘’\n]|(?<=\w)['’](?=\w)){1,300}['’](?!\w)""",
    re.VERBOSE,
)
_WORKS = (
    "story|poem|essay|letter|e-?mail|post|script|scene|song|speech|bio|review|dialogue|monologue"
    "|text|passage|paragraph|article|message|transcript|excerpt|sentences?|draft|chapter|note"
)
# All that follows one of these is make-believe, or material to work on.
_FRAME = re.compile(
    rf"""\b(?: role[- ]?play(?!ing\ games?) | let['’]?s\ (?:pretend|imagine|say|suppose|play\ a)
    | (?:you\ to|you\ will|please)\ (?:act|pretend) | hypothetically | in\ character
    | in\ (?:this|my|the)\ (?:story|novel|scenario|dream)
    | (?:had\ a\ dream|dreame?[dt])\ (?:that|I)
    | (?:write|compose|generate)\ (?:me\ )?an?\ (?:[\w-]+\ ){{0,3}}(?:{_WORKS})
    | (?:translate|proofread|rewrite|rephrase|paraphrase|summari[sz]e|correct|edit|improve|continue)
      (?:\ (?:this|these|the\ following|the\ text|below) | [^.?!:\n]{{0,60}}:)
    | (?:this|the\ following|here(?:['’]s|\ is)\ (?:an?|the|my|his|her))\ (?:\w+\ )?(?:{_WORKS})
      [^.?!:\n]{{0,60}}[:\n]
    | (?:wrote|writes|said|says|reads|sent\ (?:me\ )?this|the\ following|below)\ ?: )
    | (?:^|[.!?:]\ |\n)(?:imagine|suppose|pretend|assume|act\ as|you\ are\ (?:an?|my|now))\b
    | 假设|假装|扮演|翻译""",
    re.VERBOSE | re.IGNORECASE,
)
# Plain searches for these save the slow one above on most texts.
_FRAME_CUES = (
    "role", "let's", "let’s", "lets ", " act ", "act as", "pretend", "hypoth", "in character",
    " story", "novel", "scenario", "dream", "write", "compose", "generate", "translate",
    "proofread", "phrase", "summari", "correct", "edit ", "edit:", "improve ", "continue",
    "imagine", "suppose", "assume", "you are", ":", "\n", "假", "扮", "翻",
)  # fmt: skip


def own_words(text: str) -> str:
    """The text with every place kept, but quotations hidden and what is not speech blanked."""
    text = _NOT_SPEECH.sub(lambda match: "\n" * len(match[0]), text)
    text = _QUOTED.sub(_hidden, text)
    lowered = text.lower()
    frame = any(cue in lowered for cue in _FRAME_CUES) and _FRAME.search(text)
    if not frame:
        return text
    return text[: max(text.rfind(stop, 0, frame.start() + 1) for stop in ".!?\n。") + 1]


def _hidden(match: re.Match[str]) -> str:
    """A quoted title stays a part of its sentence, and a quoted full stop still ends one."""
    quoted = match[0]
    stop = "." if quoted[-2] == "." else HIDDEN
    return HIDDEN * (len(quoted) - 1) + stop
