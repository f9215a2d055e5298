"""What a heading tells: its title proper, and whether it names a subject at all."""

import re

_HAN_NUMBER = "[0-9一二三四五六七八九十百零]+"
_NUMBERING = re.compile(
    rf"""(?: (?:chapter|appendix|part|section|unit|lecture|lesson) \s+
             (?:\d+|[ivxlc]+|[a-z]|one|two|three|four|five|six|seven|eight|nine|ten) \b (?:\.\d+)*
           | 第 \s* {_HAN_NUMBER} \s* (?:[章节篇讲课]|部分) | 附录 \s* [A-Z]\b | {_HAN_NUMBER} 、
           | (?:\d{{1,3}} | [a-z](?=\.\d) | [ivx]+(?=\.\s)) (?:\.\d+)* (?=[.:)]?(?:\s|$))
         ) [\s.:：)–—-]*""",
    re.IGNORECASE | re.VERBOSE,
)
_APPARATUS = re.compile(
    r"""(table\ of\ |brief\ )?contents | list\ of\ (figures|tables) | (preface|foreword)\b.*
    | acknowle?d?ge?ments? | dedication | contributors?(\ list)? | about\ (the\ authors?|this\ book)
    | learning\ (objectives|outcomes) | disclaimer | copyright | colophon | prerequisites?
    | ((review|practice|study|more|further|additional)\ )?exercises? | problem\ set | hints
    | (review|practice|study)\ (questions|problems) | glossary.*
    | (answers|solutions)\ to\ (.*\ )?(exercises|questions|quizzes|(chapter|part|unit)\ \w+)
    | (answers|solutions)\ to\ ((the|selected|odd-numbered|practice|review)\ )*problems
    | key\ (terms|words) | bibliography | works\ cited | (further|recommended)\ (reading|books)
    | appendix | appendices
    | 目录 | 序言? | 前言 | 致谢 | 鸣谢 | 习题 | 练习题? | 思考题
    | 术语表 | 参考文献 | 附录 | 版权声明""",
    re.IGNORECASE | re.VERBOSE,
)
# A chapter may be about these, so such a part must also look like a list of entries.
_LISTS = re.compile(r"references|(subject |general )?index|索引|参考资料", re.IGNORECASE)
_ABSTRACT = re.compile(r"abstract|摘要", re.IGNORECASE)
_STOCK = re.compile(
    r"""introduction | overview | background | preliminaries | (related|previous|future)\ work
    | models? | methods? | methodology | approach | experiments? | (experimental\ )?results
    | discussion | conclusions? | summary | implementation | proof | notes?
    | ((another|one\ more|an?)\ )?examples?
    | 引言 | 绪论 | 简介 | 概述 | 背景 | 相关工作 | 方法 | 实验 | 结果
    | 讨论 | 结论 | 小结 | 总结""",
    re.IGNORECASE | re.VERBOSE,
)


def title_of(heading: str) -> str:
    """Drop "Chapter 3: " or "2.1 ". Nothing is left of a heading that is only a number."""
    heading = " ".join(heading.split())
    numbering = _NUMBERING.match(heading)
    title = heading[numbering.end() if numbering else 0 :].rstrip(".:： ")
    return title if any(map(str.isalpha, title)) else ""


def is_apparatus(title: str) -> bool:
    return bool(_APPARATUS.fullmatch(title))


def may_be_a_list(title: str) -> bool:
    return bool(_LISTS.fullmatch(title))


def is_abstract(title: str) -> bool:
    return bool(_ABSTRACT.fullmatch(title))


def is_stock(title: str) -> bool:
    """Tell a heading that documents share whatever they are about."""
    return bool(_STOCK.fullmatch(title))
