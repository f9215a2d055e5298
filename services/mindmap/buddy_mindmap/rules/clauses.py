"""Speech runs on, so what it says of a concept is cut out: "the pipe takes the output of ..."."""

import re
from collections.abc import Iterator
from enum import IntEnum

from buddy_mindmap.rules.wording import is_garbled, stands_alone, unfilled, unstuttered
from buddy_mindmap.source import width
from buddy_shared.text.chinese import has_han
from buddy_shared.text.keywords import FUNCTION_WORDS, keywords

MIN_SAID_STEMS = 2
MAX_WIDTH = 140
# A clause is carried past a conjunction or a comma until it has said this much.
ENOUGH_WIDTH = 24


class Telling(IntEnum):
    """What a clause tells of a concept, from least to most."""

    USE = 1
    EFFECT = 2
    NATURE = 3


_PREDICATE = (
    r"(?:s|es)?(?: command| function)?(?P<link> which| that)?"
    r"(?: just| basically| actually| also| always| generally)? "
    r"(?:(?P<is>(?:is|are)(?: just| basically| like| sort of| kind of)* "
    r"(?:an?|the|used|how|what|where|(?:\w+ ){0,3}\w+s (?:that|which))|means|refers to)"
    r"|lets you|allows you|will [a-z]+"
    r"|(?!is|was|has|does|this)[a-z]+[^\Wsu]s (?:an?|the|all|out|you|\w+s as))\b"
)
_PREDICATE_ZH = (
    r"」? ?(?:命令|工具)?(?P<link>，它)?(?:(?P<is>[就也则]?是|指的是|用[来于])"
    r"|会|可以|能|让你|接受)"
)
# After these, the name is not what the clause is about.
_GOVERNS = re.compile(
    r"\b(?:of|in|on|to|for|with|from|at|by|into|inside|about|this|these|my|your|our|its|their"
    r"|what|which|if|when|where|whether|how|that|some|other|same|new|first|last|current|real"
    r"|one|each|\w+'s|\w+ing) $",
    re.IGNORECASE,
)
# In "the copy command lets you ...", "command" is only the end of a name.
_OPENS_A_NAME = re.compile(r"\b(?:an?|the|this|that) [\w-]+ $", re.IGNORECASE)
_ENDS_A_NAME = re.compile("command|function|program|method|operator")
_GOVERNS_ZH = re.compile(r"(?:[的在把对和]|[^，。；]{5}) ?「?$|[A-Za-z]$")
_ENDS = re.compile(
    r" (?:and|so|but|because|right|okay|now|then|like|if|for example|which|there's|it's|I|we)\b"
    r"|[,;，；。？…]|[.?!](?= |$)|$"
)
_POINTS = re.compile(r"\b(?:this|these|here|those|something|stuff)\b|这[个些样里]", re.IGNORECASE)


def clauses_about(name: str, sentence: str) -> Iterator[tuple[Telling, str]]:
    text, named = unfilled(sentence), re.escape(name)
    if is_chinese := has_han(text):
        pattern = f"{named}{_PREDICATE_ZH}"
    else:
        pattern = rf"\b(?:(?:an?|the) )?{named}{_PREDICATE}"
    for found in re.finditer(pattern, text, re.IGNORECASE):
        before = text[: found.start()]
        # "A tool called sort which ..." speaks of it, but "the tree that ..." of one tree.
        introduced = before.endswith(("called ", "as ")) or is_chinese or found["link"] == " which"
        governed = (_GOVERNS_ZH if is_chinese else _GOVERNS).search(before)
        if found[0].lower().startswith(name.lower()):
            if _ENDS_A_NAME.fullmatch(name):
                continue
            governed = governed or _OPENS_A_NAME.search(before)
        if (introduced if found["link"] else not governed) and (said := _said(text, found, name)):
            clause = found[0].replace("」", "") + said
            if link := found["link"]:
                clause = clause.replace(link, " " * (is_chinese and name.isascii()), 1)
            yield Telling.NATURE if found["is"] else Telling.EFFECT, unstuttered(clause)
    use = rf"\byou can (?:also )?(?:use|give|run|type) (?:an? |the )?{named}s?\b"
    for found in re.finditer(use, text, re.IGNORECASE):
        if said := _said(text, found, name):
            yield Telling.USE, found[0] + said


def _said(text: str, opening: re.Match[str], name: str) -> str | None:
    """Give the rest of a clause, if it is whole and makes sense alone."""
    rests = [
        text[opening.end() : end.start()].rstrip(" .。")
        for end in _ENDS.finditer(text, opening.end())
    ]
    short = [rest for rest in rests if width(rest) < ENOUGH_WIDTH]
    for rest in [*rests[len(short) :][:1], *short[-1:]]:
        if (
            len(keywords(rest)) >= MIN_SAID_STEMS
            and width(opening[0] + rest) <= MAX_WIDTH
            and rest[-1].isalnum()
            and rest.rpartition(" ")[2].lower() not in FUNCTION_WORDS - {"it", "them", "are"}
            and stands_alone(opening[0] + rest)
            and not _POINTS.search(rest)
            and not is_garbled(opening[0] + rest)
            and not rest.lower().endswith(name.lower())
        ):
            return rest
    return None
