"""A few plain Chinese statements: where one lives and works, what one likes, "我的…是…"."""

import re
from collections.abc import Iterator

from buddy_extract.facts.setting import Setting
from buddy_shared.contracts.records import Category

_CLAUSE = re.compile(r"[^，,。！!；;\s]+")
_UNASSERTED = re.compile(
    "如果|假如|要是|万一|希望|听说|[你他她]们?说|告诉我|是不是|是否|以前|曾经|小时候"
)
_ASKS_OR_POINTS = re.compile("[?？吗呢吧哪谁啥你这那它的]$|[?？哪谁啥你这那它]|什么|多少|怎么|XX")
_I = "我(?:现在|目前|最近|刚刚?|已经|也|一直)*"
_VALUE = "(?P<value>.{1,20}?)了?"
_MINE = "我(?:现在|目前)?的"
_IS = "(?:现在)?(?:是|涨到了?|降到了?)"
_RULES: list[tuple[str, Category, re.Pattern[str]]] = [
    ("home", "identity", re.compile(f"{_I}(?:住在|搬到了?|搬去了?){_VALUE}")),
    (
        "employer",
        "identity",
        re.compile(f"{_I}在(?P<value>.{{2,12}}(?:公司|银行|医院|大学))(?:工作|上班)"),
    ),
    ("age", "identity", re.compile(rf"{_I}(?:今年)?(?P<value>\d\d?)岁了?")),
    ("name", "identity", re.compile(f"{_MINE}名字[是叫]{_VALUE}")),
    ("rate", "money", re.compile(f"{_MINE}时薪{_IS}{_VALUE}")),
    ("salary", "money", re.compile(f"{_MINE}(?:工资|月薪|年薪){_IS}{_VALUE}")),
    ("rent", "money", re.compile(f"{_MINE}房租{_IS}{_VALUE}")),
    ("weight", "identity", re.compile(f"{_MINE}体重{_IS}{_VALUE}")),
    ("job", "identity", re.compile(f"{_MINE}(?:职业|工作){_IS}{_VALUE}")),
    ("", "goal", re.compile(f"{_MINE}(?:目标|梦想)是{_VALUE}")),
    ("", "identity", re.compile(f"{_MINE}(?:爱好|专业|生日|家乡|母语)是{_VALUE}")),
    ("", "preference", re.compile(f"{_I}(?:很|最|非常|特别|不)?(?:喜欢|讨厌){_VALUE}")),
]


def chinese_statements(speech: str, start: int, end: int) -> Iterator[tuple[int, int, Setting]]:
    """The span of each in a sentence, and what it sets, which may be no attribute."""
    for clause in _CLAUSE.finditer(speech, start, end):
        if _UNASSERTED.search(clause[0]):
            return
        if _ASKS_OR_POINTS.search(clause[0]):
            continue
        for attribute, category, pattern in _RULES:
            if match := pattern.fullmatch(clause[0]):
                value = match["value"] if attribute else ""
                yield clause.start(), clause.end(), Setting(attribute, value, category)
                break
