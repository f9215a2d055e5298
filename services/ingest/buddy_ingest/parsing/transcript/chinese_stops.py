"""How likely a sentence is to start at each phrase of unpunctuated Chinese captions."""

import re
from collections.abc import Sequence
from itertools import accumulate, pairwise

from buddy_ingest.parsing.characters import UNSPACED
from buddy_ingest.parsing.transcript.speech import Word
from buddy_shared.text.chinese import segmented

_OPENINGS = [
    (re.compile(pattern), merit)
    for pattern, merit in [
        ("好(?:的|了|吧|，|$)|接下来|下面|首先|其次|最后|另外|此外|总之|今天|(?:现在)?让我们", 2.5),
        (
            "现在|那么?(?:我们|这|如果|现在)|比如|例如|举个|假设|假如|如果|注意|其实|事实上|一般",
            1.2,
        ),
        ("所以|因此|但是|不过|然后|这(?:是|就是|个|里|样|些)|我们|你可以|当", 0.5),
        (
            "[的地得了着就才也都还而并或和与及来去以把被会能]|之[后前类]|那就|那么?你?就|从而|是",
            -2.5,
        ),
    ]
]
_ANY_OTHER_PHRASE = -0.6
# The clause itself goes on, so not even a comma belongs here.
_MID_CLAUSE = re.compile("(?:[把被和与及或在从对给让向跟]|一[个种些条]|叫做?|称为|可以|能够)$")
_UNFINISHED = re.compile(
    "(?:的话|的时候|[之以][后前]|来说|[就但而于]是|说|因为|所以|然后|如果|那么|比如|例如|为什么"
    "|首先|现在|发现|[时，、：；]|^[好那嗯呃啊])$"
)
# A clause that opens in one of these ways waits for another.
_SUBORDINATE = re.compile(
    "(?:那么?|但是?|所以|因此|然后)?(?:如果|假如|假设|虽然|因为|只要|就算|即使|当|不仅|除了|为了)"
)
_FINAL = re.compile("[吧了啦呢吗嘛呀]$")
_QUESTION = re.compile("吗$|(?:什么|怎么|如何|哪|多少).*呢$")
_BREATH_SECONDS = 0.2
_CONTEXT = 6
_PUNCTUATED = re.compile(r"(?:[，、：；,;:…—。！？]|\.\.)$")


def merits(words: Sequence[Word]) -> list[float]:
    """Give the evidence for a boundary before each phrase."""
    found = [0.0]
    for before, word in pairwise(words):
        merit = next((m for rule, m in _OPENINGS if rule.match(word.text)), _ANY_OTHER_PHRASE)
        if _goes_on(before, word) or _UNFINISHED.search(before.text):
            merit -= 5
        elif _FINAL.search(before.text):
            merit += 3 if _QUESTION.search(before.text) else 1
        if not before.ends_cue:
            # Inside a cue, a space may only set off a Latin word.
            merit -= 2 if _are_both_han(before, word) else 12
        found.append(merit + min(3.0, 2.2 * before.pause))
    _hold_subordinates(words, found)
    return found


def _hold_subordinates(words: Sequence[Word], found: list[float]) -> None:
    waiting = False
    for at, word in enumerate(words[:-1]):
        if at == 0 or words[at - 1].ends_cue:
            waiting = bool(_SUBORDINATE.match(word.text)) and "就" not in word.text[2:]
        if waiting and word.ends_cue:
            found[at + 1] -= 3


def finish(sentence: Sequence[Word]) -> None:
    """Give a sentence its stop, and a comma where a cue's end or a space stood for one."""
    for before, word in pairwise(sentence):
        is_break = before.ends_cue or (word.joint and _are_both_han(before, word))
        if is_break and not _goes_on(before, word):
            before.text += "" if _PUNCTUATED.search(before.text) else "，"
            word.joint = ""
    last = sentence[-1]
    if not last.has_stop and not last.text.endswith(("，", "、", "：", "；")):
        last.text += "？" if _QUESTION.search(last.text) else "。"


def _goes_on(before: Word, after: Word) -> bool:
    """Automatic captions break a line when it is full, even inside a word."""
    if _MID_CLAUSE.search(before.text) or after.text.startswith("的"):
        return True
    if after.joint or before.pause > _BREATH_SECONDS or not _are_both_han(before, after):
        return False
    tail, head = before.text[-_CONTEXT:], after.text[:_CONTEXT]
    return len(tail) not in accumulate(map(len, segmented(tail + head)))


def _are_both_han(before: Word, after: Word) -> bool:
    return bool(UNSPACED.match(before.text[-1]) and UNSPACED.match(after.text))
