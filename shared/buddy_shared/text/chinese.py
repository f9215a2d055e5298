"""Cuts Chinese, which is written without spaces, into words."""

import re
from collections.abc import Iterator
from functools import lru_cache

from buddy_shared.text.language import HAN

# The running words that jieba's dictionary was counted from.
CORPUS_WORDS = 60_000_000
# The count that is taken for a word which is rarer there, or missing.
MIN_COUNT = 20
# A verb or a preposition of one character that is this common is taken for a word of its own.
FREE_RATE = 3e-4

_RUN = re.compile(f"([{HAN}]+)")

FUNCTION_WORDS = frozenset(
    """
    的 地 得 之 了 着 过 吗 呢 吧 啊 呀 哦 嗯 嘛 么 啦 是 有 在 为 被 把 将 给 让 对 从 向 于 以 由
    到 与 和 跟 及 或 而 但 并 且 则 就 都 也 还 又 再 才 只 很 更 最 太 不 没 会 能 要 可 该 所 等
    我 你 您 他 她 它 这 那 此 其 某 每 各 哪 谁 啥 个 些 种 一 中 里 上 下 内 时 后 前 来 去 如 若
    我们 你们 他们 她们 它们 咱们 自己 大家 这个 那个 这些 那些 这样 那样 这里 那里 这儿 那儿 这种
    那种 这么 那么 这是 那是 一个 一些 一种 一下 一样 某个 某些 每个 所有 任何 其他 其它 其中 之间
    什么 怎么 怎样 怎么样 怎么办 如何 为什么 为何 哪个 哪些 哪里 哪儿 哪种 多少 是否 是不是 有没有
    能否 能不能 什么样 可以 能够 可能 应该 应当 必须 已经 正在 没有 不是 就是 还是 只是 也是 都是
    不会 不能 不要 非常 以及 或者 并且 而且 但是 不过 然而 然后 所以 因此 因为 由于 如果 虽然 即使
    为了 对于 关于 通过 根据 之后 之前 以后 以前 时候 的话 来说 里面 当 才能 还有 只有 只要 例如
    這 們 個 為 與 從 對 於 會 還 並 將 嗎 沒 裡 時 後 我們 你們 他們 它們 這個 那個 這些 這樣 一個
    一種 什麼 甚麼 怎麼 怎樣 為什麼 為何 哪裡 沒有 因為 應該 已經 對於 關於 比如
    """.split()  # noqa: SIM905
)
# The function words that also open compounds, many of which the dictionary lacks: 时区, 后端, 可读.
_PREFIXES = frozenset("时 時 前 后 後 上 下 中 内 里 地 可 等".split())  # noqa: SIM905


def has_han(text: str) -> bool:
    return not text.isascii() and bool(_RUN.search(text))


def segmented(text: str) -> Iterator[str]:
    """Yield the Chinese words of a text, and whole what stands between runs of them."""
    for place, piece in enumerate(_RUN.split(text)):
        if place % 2:
            # The dictionary takes 40 MB, which a library in English need not pay for.
            import rjieba

            yield from rjieba.cut(piece)
        elif piece:
            yield piece


def mended(text: str) -> list[str]:
    """Segment a text, and give a lone character back the prefix that was cut off it."""
    found: list[str] = []
    for word in segmented(text):
        # The dictionary has old words such as 端的, which take the end off 后端 before a 的.
        head = word.removesuffix("的")
        if found and found[-1] in _PREFIXES and _is_bound(head):
            found[-1] += head
            found += word[1:]
        else:
            found.append(word)
    return found


def _is_bound(word: str) -> bool:
    if len(word) != 1 or word in FUNCTION_WORDS or not has_han(word):
        return False
    return usual_rate(word) < FREE_RATE or word_class(word) not in ("v", "p")


def tagged(text: str) -> list[tuple[str, str]]:
    """Give the pieces of a text with jieba's parts of speech: "n" for a noun, "v" for a verb."""
    import rjieba

    return rjieba.tag(text)


def word_class(word: str) -> str | None:
    """Give a word's usual part of speech, or None if the dictionary lacks it."""
    import rjieba

    return rjieba.tag(word, False)[0][1] if rjieba.has_word(word) else None


@lru_cache(maxsize=65536)
def usual_rate(word: str) -> float:
    """Give the share of the running words of general Chinese that are this one."""
    import rjieba

    return max(MIN_COUNT, rjieba.suggest_freq(word)) / CORPUS_WORDS
