"""Which Chinese sentences define a phrase, and which can be quoted by themselves."""

import re

from buddy_extract.concepts.cues import Cue
from buddy_extract.concepts.parts import Part
from buddy_extract.concepts.phrases import Use
from buddy_extract.concepts.prose import Sentence
from buddy_extract.concepts.quotable import Quotable
from buddy_shared.contracts.concepts import Quote
from buddy_shared.text.chinese import has_han
from buddy_shared.text.language import han_count

# How far either side of the phrase a pattern may reach, in characters.
REACH = 60
# In Han characters: what a definition says besides the term, and the least for a summary.
MIN_SAID = 6
MIN_STATEMENT = 14
MAX_LENGTH = 200
# In speech: how far before "叫做" its subject starts, and too little after a term to explain it.
NAMED_LEAD = 12
BREATH = 25

_WRAPPING = " “”「」『』`*\"'"
_ASIDE = r"(?: ?[（(][^（）()]{1,50}[）)] ?)?"
_ADVERB = r"(?:[也就又则还]|通常|一般|其实|实际上|本质上|主要|大概)?"

# What comes before the phrase.
_NAMING = re.compile(
    r"(?:称之为|称为|稱為|称作|叫做|叫作|简称为?|[就个种这也都具]叫)(?:一[个种])?$"
)
_ONE_CALLED = re.compile(r"[个种].{0,2}[叫称].?$")
_OPENS_CLAUSE = re.compile(
    r"(?:^[\W\d]*|[，,；;：:。.] ?)"
    r"(?:所以|那么|那|而|但是?|其中|这里的?|其实|实际上|首先|然后|此外|所谓的?|一个|这个|术语)*$"
)
# What comes after it.
_DECLARED = re.compile(
    rf"{_ASIDE}[，,]?{_ADVERB}(?:是指(?![向定令针])|指的是|被?定义为|的定义是|的意思是|定義為)"
)
_EQUATED = re.compile(
    rf"{_ASIDE}[，,]?{_ADVERB}(?:是(?!(?:一?个)?(?:很?好|坏|不错|例子|特例|非常|很))"
    r"(?:一[种种類类门个個套组款项]|个|用[来于])"
    r"|是(?!不|否|非常|很|可以|在|通过|为了|因为)[^，,。；]{2,}的[^，,。；的]{2,8}(?:[，,。；]|$))"
)
_GLOSSED = re.compile(r"[（(](?:一种|即(?![使可便])|也就是|指)")
_DESCRIBED = re.compile(
    rf"{_ASIDE}(?:命令|程序|工具)?{_ADVERB}"
    r"(?:被?用[于来]|可以用[于来]|负责|表示|代表|意味着|描述|衡量|反映|提供|包[括含]|就是|由.{2,30}[组构]成)"
)
_ASKS = re.compile(r"[？?]$|什么|啥|吗")
_POINTS_BACK = re.compile(r"\W*(?:因此，?|所以，?)?(?:[它这那其该此]|我们[把称将][它这其之])")
_NOT_ALONE = re.compile(
    r"^(?:[它这那其该此他她]|然后|所以|因此|但是?|而|不过|否则|另外"
    r"|同样|例如|比如|也|还有|或者|并且|请|好)"
    r"|下[面列述]|如下|以下|上[面述]|前面|参[见考阅]|第 ?[\d.]+ ?[章节]"
    r"|[图表] ?\d|让我|我想|https?:"
)


def around(use: Use) -> tuple[str, str]:
    """Give the text on either side of a phrase, without the quotes that wrap it."""
    text = use.sentence.text
    before, after = text[max(0, use.start - REACH) : use.start], text[use.end : use.end + REACH]
    return before.rstrip(_WRAPPING), after.lstrip(_WRAPPING)


def cue_of(use: Use) -> Cue | None:
    before, after = around(use)
    # A name runs to the end of its clause, or to the 的 of "一个叫做 X 的工具".
    is_attribute = after.startswith("的") and _ONE_CALLED.search(before)
    ends = use.mark or is_attribute or not has_han(after[:1]) or after.startswith("或")
    if ends and _NAMING.search(before):
        # In print, "叫做 users 的组" names one thing on a machine, and no kind of thing.
        is_instance = use.words[0].style == "code" and not use.sentence.passage.page.cues
        return Cue.NAMED if use.is_whole and not is_instance else None
    if _ASKS.search(re.split("[，,]", after)[0]):
        return None
    if _OPENS_CLAUSE.search(before):
        for pattern, cue in (_DECLARED, Cue.DECLARED), (_EQUATED, Cue.EQUATED):
            if pattern.match(after):
                return cue
        if _DESCRIBED.match(after):
            return Cue.DESCRIBED
    return Cue.GLOSSED if use.is_whole and _GLOSSED.match(after) else None


def quote_definition(use: Use, cue: Cue, sentences: list[Sentence]) -> Quote | None:
    """Quote the sentence, with the one that it points back to. Speech is cut at the clause."""
    sentence = use.sentence
    page = sentence.passage.page
    start, end = sentence.offset, sentence.offset + len(sentence.text)
    if cue is Cue.NAMED and _POINTS_BACK.match(sentence.text) and not sentence.opens_block:
        start = sentences[sentence.number - 1].offset
    elif page.cues:
        start += _clause_start(sentence.text, use.start - NAMED_LEAD * (cue is Cue.NAMED))
    # A speaker gives the name first, and what it means in the next breath.
    if page.cues and len(sentence.text) - use.end < BREATH:
        for following in sentences[sentence.number + 1 : sentence.number + 2]:
            if following.page == sentence.page and not following.is_heading:
                end = following.offset + len(following.text)
    text = page.text[start:end].strip()
    said = han_count(text) - han_count(use.text)
    return (
        Quote(text=text, page=page.number) if said >= MIN_SAID and len(text) <= MAX_LENGTH else None
    )


def _clause_start(text: str, before: int) -> int:
    return text.rfind("，", 0, max(0, before)) + 1


class ChineseQuotable(Quotable):
    def __contains__(self, sentence: Sentence) -> bool:
        text = sentence.text
        if sentence.part not in (Part.BODY, Part.FRONT) or sentence.passage.block.kind == "caption":
            return False
        han = han_count(text)
        is_whole = text.rstrip("”」）").endswith(("。", "！", ".")) and text[0].isalpha()
        fits = han >= MIN_STATEMENT and len(text) <= min(MAX_LENGTH, 3 * han)
        return is_whole and fits and not (sentence.is_heading or _NOT_ALONE.search(text))
