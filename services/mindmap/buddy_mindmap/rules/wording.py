"""Whether some words can stand alone as a label, and how they are set."""

import re

from buddy_mindmap.source import width
from buddy_shared.text.chinese import has_han

MAX_WIDTH = 180
MIN_LETTER_SHARE = 0.8
MAX_SYMBOLS = 3

_FILLER = re.compile(
    r"(?:(?:so|and|but|now|okay|ok|well|um|uh|al(?:l )?right|yeah|basically|recall that|note that"
    r"|in this context|of course|first of all|secondly|in general|(?:in)?formally)\b,? "
    r"|(?:好|那|正好)，|(?:那么|所以|但是|此外|然后)，? ?)*",
    re.IGNORECASE,
)
_LEANS_BACK = re.compile(
    r"(?:this|that|these|those|it|they|he|she|here|there|such|then|also|however|otherwise|thus|let"
    r"|therefore|hence|similarly|finally|instead|for (?:example|instance)"
    r"|which|because|or|while|why)\b"
    r"(?! (?:paper|book|article)\b)|[这那它其]|因为|例如",
    re.IGNORECASE,
)
_CHAT = re.compile(
    r"\b(?:I|me|my|let's|let us|thanks?|welcome|hello|gonna|going to|u[hm]|yeah|following|above"
    r"|below|(?:figure|table|exercise|chapter|section|theorem) \d+|show that)\b|[?？:：,;]$"
    r"|我(?!们)|谢谢|大家好|如下|下面|参见",
    re.IGNORECASE,
)
# Speech that starts over, runs into its next sentence, or stops before it has said the thing.
_GARBLED = re.compile(
    r" - |\b(?:oh|ooh|oops|and like)\b|\b(?:is|are) what\b.* (?:is|are)\b"
    r"|(?<!that)(?<!cause)(?<!if)(?<!when)(?<!,) (?:it's|that's|there's|we're|it will) "
    r"|(?:是|比如|因为)[。，]?$",
    re.IGNORECASE,
)
_STUTTER = re.compile(r"\b(an?|the|to|of|in|and) (?=\1 )|(?<=\bis )(?:like )?basically ")
_SYMBOL = re.compile(r"(?<![\w'’-])[^\WaAI\d\u2e80-\uffff](?![\w'’.-])|[=<>∈→⇐∥⊥∩∞⩽`]")


def unfilled(text: str) -> str:
    """Drop the words with which a speaker or writer only gets going."""
    text = " ".join(text.split())
    # In Chinese subtitles, backticks mark a command.
    text = text.replace("`", "") if has_han(text) else text
    filler = _FILLER.match(text)
    return text[filler.end() if filler else 0 :]


def is_prose(text: str) -> bool:
    signs = [each for each in text if not each.isspace()]
    return (
        0 < width(text) <= MAX_WIDTH
        and text[0].isalnum()
        and sum(map(str.isalnum, signs)) >= MIN_LETTER_SHARE * len(signs)
        and len(_SYMBOL.findall(text)) <= MAX_SYMBOLS
        and text.count("(") == text.count(")")
    )


def stands_alone(text: str) -> bool:
    return is_prose(text) and not _LEANS_BACK.match(text) and not _CHAT.search(text)


def is_garbled(speech: str) -> bool:
    return bool(_GARBLED.search(speech))


def unstuttered(speech: str) -> str:
    return _STUTTER.sub("", speech)


def capitalised(text: str) -> str:
    """Leave alone a name such as "pH" or "dpkg(1)", and a Latin word in Chinese."""
    first = text.partition(" ")[0].rstrip(",:").replace("-", "")
    plain = first.isalpha() and first.islower() and (first == "a" or len(first) > 1)
    return text[0].upper() + text[1:] if plain and not has_han(text) else text
