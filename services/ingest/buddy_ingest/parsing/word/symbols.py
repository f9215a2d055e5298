"""Fonts that draw signs in place of letters. In Symbol, "mg" is a thousand times too much."""

_SYMBOL_FROM_20 = (
    " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_"
    "‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼"
)
_SYMBOL_FROM_A1 = "ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑"
_SIGNS_BY_FONT = {
    "Symbol": {
        **dict(enumerate(_SYMBOL_FROM_20, 0x20)),
        **dict(enumerate(_SYMBOL_FROM_A1, 0xA1)),
        0xF1: "⟩",
        0xF2: "∫",
    },
    # Those that Word puts in as one types, and the boxes of a form.
    "Wingdings": dict(
        zip(b"JKL\xdf\xe0\xe7\xe8\xf3o\xa8\xfb\xfc\xfd\xfe", "☺😐☹←→←→⇔☐☐✗✓☒☑", strict=True)
    ),
}
# Word moves a sign's code up to here, or leaves it as it is.
_PRIVATE = range(0xF000, 0xF100)


def as_drawn(text: str, font: str) -> str:
    """A sign that is not known becomes a space, which keeps the numbers around it apart."""
    if (signs := _SIGNS_BY_FONT.get(font)) is None:
        return text
    codes = (code & 0xFF if code in _PRIVATE else code for code in map(ord, text))
    return "".join(signs.get(code, " ") if code <= 0xFF else chr(code) for code in codes)


def symbol(code: str, font: str) -> str:
    """`code` is hexadecimal."""
    try:
        sign = as_drawn(chr(int(code, 16)), font)
    except (ValueError, OverflowError):
        return " "
    return sign if sign.isprintable() else " "
