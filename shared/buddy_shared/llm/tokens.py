"""How many tokens a text takes, with no tokenizer at hand. The estimate errs on the high side."""

import re
from bisect import bisect_right

# A common word is one token, and a rare one splits. Digits and signs are often one each.
_PIECE = re.compile(r"[A-Za-z]{1,6}|[!-@\[-`{-~\n]| {2,4}")
# A model that was trained on little Chinese spells it out, at nearly a token for each byte.
TOKENS_A_BYTE = 0.8


def tokens_in(text: str) -> int:
    other_bytes = len(text.encode(errors="replace")) - len(text.encode("ascii", errors="ignore"))
    return len(_PIECE.findall(text)) + round(TOKENS_A_BYTE * other_bytes)


def cut_to(text: str, tokens: int) -> str:
    """Give as much of the start of a text as fits."""
    fitting = bisect_right(range(len(text) + 1), tokens, key=lambda end: tokens_in(text[:end]))
    return text[: max(0, fitting - 1)]
