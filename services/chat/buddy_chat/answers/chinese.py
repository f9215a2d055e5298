"""Reads Chinese questions, and matches their words where a sentence may be cut differently."""

import re
from math import log10

from buddy_shared.text.chinese import has_han, usual_rate, word_class
from buddy_shared.text.keywords import keywords

_POLITE = r"(?:(?:请问|请|麻烦|那么|所以|你好|你能|你可以|能不能|能否|可以|帮我|给我)[，, ]*)*"
_REALLY = r"(?:到底|究竟|具体|又)?"
ASKS_FOR_MEANING = re.compile(
    rf"""{_POLITE}(?:
        {_REALLY}(?:(?:什么|什麼|啥)(?:是|叫做?)|何为|何谓)(?P<a>.+?)
      | (?P<b>.+?){_REALLY}(?:
            (?:的(?:定义|意思|含义))?是(?:什么|什麼|啥)(?:意思|东西)?
          | (?:是指|指的是|指)(?:什么|什麼) | 是个?(?:做|干)(?:什么|嘛|啥)用?的
          | 的(?:定义|意思|含义) )
      | (?:(?:解释|介绍|讲讲|说说)(?:一下)?|定义一下|我(?:不懂|不明白|不理解))(?:什么是)?(?P<c>.+?)
    )[呢呀啊吗 ]*[？?。！!]*""",
    re.VERBOSE,
)
# Cut apart before the question is segmented, since the segmenter joins them to their neighbours.
_ASKING = re.compile(
    r"请问|为什么|怎么样|怎么办|怎么|怎样|如何|什么样|什么|哪些|哪个|哪里|多少"
    r"|是不是|有没有|能不能|用来"
)
FILLER = frozenset(
    """
    请 请问 告诉 解释 介绍 说明 讲 说 做 干 用 使用 进行 意思 区别 不同 作用 用途 原因 方法 办法
    作者 书 本书 谁 需要 得到 多大 多久 多长 大
    """.split()  # noqa: SIM905
)
POINTS_AT_THE_PAGE = re.compile(
    r"(?:这|本)一?(?:页|段|节|部分|里)(?:主要)?在?(?:讲|说|是)的?[是了]?(?:什么|啥)(?:意思|内容)?[？?]*"
    r"|我?(?:看不懂|没看懂|不明白|不懂)(?:这一?[页段节])?[。！!]*|这是什么(?:意思)?[？?]*"
)
LEANS_BACK = re.compile(r"[它这那其该此]|但是?|所以|因此|因为|然后|不过|否则")

# A word as common as this weighs nothing, and each factor of ten in rarity adds 1.
COMMONEST_RATE = 2e-3
MIN_WEIGHT = 0.5
ENGLISH_WEIGHT = 3.0
# A question and its answer agree on their nouns, and often differ in their verbs.
OTHER_THAN_NOUN = 0.6
# What a word counts for in a sentence that has half of it, as "改变" has of "修改".
HALF_PRESENT = 0.4


def terms_of(text: str) -> frozenset[str]:
    terms = frozenset(keywords(_ASKING.sub(" ", text)))
    return terms - FILLER or terms


def weight(term: str) -> float:
    """Say how much of a question's meaning a word carries, by its rarity in the language."""
    if not has_han(term):
        return ENGLISH_WEIGHT
    is_noun = (word_class(term) or "n").startswith(("n", "l", "j", "vn"))
    rarity = max(MIN_WEIGHT, log10(COMMONEST_RATE / usual_rate(term)))
    return rarity * (1 if is_noun else OTHER_THAN_NOUN)


def presence(term: str, text: str) -> float:
    """Say how much of a Chinese word a text holds, from 0 to 1."""
    if term in text:
        return 1
    half = (len(term) + 1) // 2
    return HALF_PRESENT * (term[:half] in text or term[-half:] in text)
