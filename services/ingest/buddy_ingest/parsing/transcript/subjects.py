"""The phrases of a sentence that could name its subject, found without a parser."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from buddy_shared.text import chinese
from buddy_shared.text.keywords import FUNCTION_WORDS, keywords, stem
from buddy_shared.text.terms import singular, term_key

# What any speaker says, whatever the subject.
_CHATTER = """
    actually able alright already always another anybody anyone anything anyway around ask away back
    bad basically best better big bit blah bunch call came case certain come cool couple course
    cover currently day definitely detail different don done easy eight end enough especially
    essentially etc even eventually every everybody everyone everything exactly example fact fairly
    far feel finally find fine first five four fun gave general generally get give given go goes
    going gone gonna good got great guess guy handy happen hard hey hopefully huh idea important
    indeed inside instead interesting isn keep kind kinda know known last later lecture less let
    like likely little look lot made make many maybe mean mention might minute moment mostly need
    never new next nice nothing notice now obviously often oh ok okay one part particular people
    perhaps place please point possible pretty previous probably put question quick quite rather
    real really reason remember right said saw say second see seem seen sense seven show similar
    simple simply since six somebody someone something sometimes somewhere sorry sort special
    specific start still stuff suppose sure take talk tell ten thank thing think third though
    thought three time today together told ton took try turn two uh um understand use useful usually
    various video wanna want way welcome well went whatever whenever whole won wonder work yeah yes
    anymore hello hi itself myself ourselves themselves yourself order number lot please
    dot slash dash plus minus equals
    东西 事情 问题 情况 方法 方式 地方 例子 意思 内容 部分 结果 时间 有点 现在 今天 同学 学生 课程
    课堂 样子 办法 原因 意味着 感觉 话 人 事 点 时候 实际上 事实上 大概 基本上 玩意 玩意儿 功能
    看看 看到 知道 觉得 需要 使用 想要 其实 很多 一点 好 说 做 想 看 用 叫 叫做 前面 后面 上面 下面
"""
_CHATTER_STEMS = frozenset(map(stem, _CHATTER.split()))
_DETERMINERS = frozenset(
    "a an the my your our their its some any each every another new".split()  # noqa: SIM905
)
_PREPOSITIONS = frozenset(
    "about of called with for in on from into as by between using these those".split()  # noqa: SIM905
)
_BEFORE_A_VERB = frozenset(
    """to can will would could should might must i we you they he she it that which just also then
    let's gonna don't doesn't can't we'll i'll you'll it'll i'm we're you're""".split()  # noqa: SIM905
)
_TOKEN = re.compile(r"[^\W_]+(?:['’.+#-]+[^\W_]+)*[+#]*|\S")
_ANNOUNCES = re.compile(
    r"(?:talk(?:ing)? (?:\w+ ){0,3}about|called|known as|notion of|concept of|idea of|cover"
    r"|brings us to|move on to|turn to|topic is|introduce|study|discuss)(?: an?| the)? $"
    r"|(?:叫做?|称为|称作|讲讲?|介绍|聊聊|谈谈|讨论|所谓的?)(?:一下|的是)?[ `「“]*$",
    re.IGNORECASE,
)
_ANNOUNCEMENT_CHARS = 40
_LONGEST_PHRASE = 3
_CHINESE_NOUNS = ("n", "vn", "j", "eng")


class Mention(NamedTuple):
    key: str
    text: str
    words: int
    announced: bool
    opens_sentence: bool
    general: bool


class _Token(NamedTuple):
    start: int
    end: int
    can_lead: bool
    can_end: bool


def subject_words(text: str) -> list[str]:
    return [word for word in keywords(text) if word not in _CHATTER_STEMS and not word.isdigit()]


def mentions(sentences: Sequence[str]) -> list[list[Mention]]:
    """Give the noun phrases of each sentence."""
    nouns, verbs = _word_classes(sentences)
    return [
        list(
            _phrases(
                text, _chinese(text) if chinese.has_han(text) else _english(text, nouns, verbs)
            )
        )
        for text in sentences
    ]


def _word_classes(sentences: Sequence[str]) -> tuple[set[str], set[str]]:
    """Tell nouns from verbs by the company that each word keeps in this very lecture."""
    as_noun, as_verb, as_modifier = Counter[str](), Counter[str](), Counter[str]()
    for text in sentences:
        tokens = ["", *_TOKEN.findall(text.lower()), "."]
        in_phrase = False
        for before, word, after in zip(tokens, tokens[1:], tokens[2:], strict=False):
            in_phrase = before in _DETERMINERS | _PREPOSITIONS or (
                in_phrase and _is_content(before)
            )
            if before in _BEFORE_A_VERB or after in _DETERMINERS:
                as_verb[word] += 1
            elif in_phrase:
                (as_modifier if _is_content(after) else as_noun)[word] += 1
    nouns = {
        word
        for word, count in as_noun.items()
        if 2 * count > as_verb[word] and 4 * count >= as_modifier[word]
        if not re.search(r"(?:\w{3}(?:ly|ful|ous|less)|[^e]ed)$", word)
    }
    return nouns, {word for word in as_verb if as_verb[word] > as_modifier[word] + as_noun[word]}


def _is_content(word: str) -> bool:
    is_word = len(word) > 1 and word[0].isalpha() and not re.search("['’]", word)
    return is_word and word not in FUNCTION_WORDS and stem(word) not in _CHATTER_STEMS


def _english(text: str, nouns: set[str], verbs: set[str]) -> Iterator[_Token]:
    for found in _TOKEN.finditer(text):
        word = found[0].lower()
        is_content = _is_content(word)
        can_lead = is_content and word not in verbs and not word.endswith("ly")
        yield _Token(*found.span(), can_lead, is_content and word in nouns)


def _chinese(text: str) -> Iterator[_Token]:
    at = 0
    for piece, tag in chinese.tagged(text):
        start = text.index(piece, at)
        at = start + len(piece)
        is_noun = tag.startswith(_CHINESE_NOUNS) and _is_content(piece.lower())
        is_noun &= not piece.startswith("一")  # Measures such as 一连串 are tagged as nouns.
        if not piece.isspace():
            yield _Token(start, at, is_noun, is_noun)


def _phrases(text: str, found: Iterator[_Token]) -> Iterator[Mention]:
    tokens = list(found)
    for last, head in enumerate(tokens):
        if not head.can_end:
            continue
        for first in range(last, max(-1, last - _LONGEST_PHRASE), -1):
            if first < last and not tokens[first].can_lead:
                break
            start = tokens[first].start
            phrase = text[start : head.end]
            before = text[max(0, start - _ANNOUNCEMENT_CHARS) : start]
            yield Mention(
                key=term_key(phrase),
                text=phrase,
                words=last - first + 1,
                announced=bool(_ANNOUNCES.search(before)),
                opens_sentence=start == 0,
                general=_is_general(phrase, before),
            )


def _is_general(phrase: str, before: str) -> bool:
    """A subject is spoken of as a kind ("a branch", "branches"), and an example by its name."""
    if chinese.has_han(phrase):
        return True
    head = phrase.split()[-1].lower()
    return (
        singular(head) != head or head.endswith(("ing", "ion")) or before.endswith((" a ", " an "))
    )
