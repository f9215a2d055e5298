"""Write MathML and Word's equations on one line, as they would be typed: (a + b)/2, x²."""

import re

from buddy_ingest.parsing.limits import MAX_NESTING, too_deep
from buddy_ingest.parsing.markup.draft import raised
from buddy_ingest.parsing.markup.trees import Element, attribute, child, children, name_of

_SPACED = re.compile(r"\s*([=<>≤≥≠≈≡∈→⇒⇔]|(?<=[\w)\]])[+−±×])\s*")
_BEFORE_OPERATOR = re.compile(r"(?<=[\w)])(?=[∑∏∫])")
_ONE_TERM = re.compile(r"[\w.]+|.|\([^()]*\)")
_INVISIBLE = re.compile("[\u2061-\u2064]")
_UNSHOWN = frozenset({"annotation", "annotation-xml", "mphantom", "del", "moveFrom"})
_ACCENTS = {
    **dict.fromkeys("¯‾―_\u0304\u0305", "\u0304"),
    **dict.fromkeys("^ˆ\u0302", "\u0302"),
    **dict.fromkeys("~˜\u0303", "\u0303"),
    **dict.fromkeys("˙\u0307", "\u0307"),
    **dict.fromkeys("→\u20d7", "\u20d7"),
}


def from_mathml(math: Element) -> str:
    return _tidy(_mathml(math, 0)) or _tidy(math.get("alttext", ""))


def from_word(math: Element) -> str:
    return _tidy(_word(math))


def _mathml(element: Element, depth: int) -> str:
    if depth > MAX_NESTING:
        raise too_deep()
    name = name_of(element)
    parts = [_mathml(each, depth + 1) for each in element if name_of(each) not in _UNSHOWN]
    match name, parts:
        case "mfrac", [over, under]:
            return f"{_term(over)}/{_term(under)}"
        case "msup" | "mover", [base, upper]:
            return _accented(base, upper) if name == "mover" else _scripted(base, "", upper)
        case "msub" | "munder", [base, lower]:
            return _scripted(base, lower, "")
        case "msubsup" | "munderover", [base, lower, upper]:
            return _scripted(base, lower, upper) + " "
        case "msqrt" | "mroot", [base, *rest]:
            return _root("".join(parts), "") if name == "msqrt" else _root(base, "".join(rest))
        case "mfenced", _:
            return element.get("open", "(") + ", ".join(parts) + element.get("close", ")")
        case "mtable" | "mtr", _:
            return ("; " if name == "mtable" else " ").join(parts)
    own = element.text or ""
    is_word = name in ("mi", "mo") and len(own) > 1 and own.isalpha()
    if is_word or name == "mspace":
        return f" {own} "
    return (own if name == "mtext" else own.strip()) + "".join(parts)


def _word(element: Element | None) -> str:
    if element is None:
        return ""
    name = name_of(element)

    def part(role: str) -> str:
        return _word(child(element, role))

    def setting(key: str, default: str) -> str:
        value = attribute(child(element, f"{name}Pr", key), "val")
        return default if value is None else value

    match name:
        case "f":
            return f"{_term(part('num'))}/{_term(part('den'))}"
        case "sSup" | "sSub" | "sSubSup" | "limLow":
            return _scripted(part("e"), part("sub") or part("lim"), part("sup"))
        case "nary":
            return f"{_scripted(setting('chr', '∫'), part('sub'), part('sup'))} {part('e')}"
        case "rad":
            return _root(part("e"), part("deg"))
        case "acc" | "bar":
            return _accented(part("e"), setting("chr", "^" if name == "acc" else "¯"))
        case "d":
            inside = setting("sepChr", "|").join(map(_word, children(element, "e")))
            return setting("begChr", "(") + inside + setting("endChr", ")")
    joint = {"m": "; ", "eqArr": "; ", "mr": " ", "func": " "}.get(name, "")
    parts = [_word(each) for each in element if name_of(each) not in _UNSHOWN]
    return (element.text or "") if name == "t" else joint.join(filter(None, parts))


def _term(text: str) -> str:
    text = text.strip()
    return text if _ONE_TERM.fullmatch(text) else f"({text})"


def _scripted(base: str, lower: str, upper: str) -> str:
    if upper and (lifted := raised(upper)) == upper:
        lifted = upper if upper in "′″*†" else f"^{_term(upper)}"
    return base.rstrip() + (f"_{_term(lower)}" if lower else "") + (lifted if upper else "")


def _accented(base: str, accent: str) -> str:
    return _term(base) + _ACCENTS[accent] if accent in _ACCENTS else _scripted(base, "", accent)


def _root(base: str, degree: str) -> str:
    return f"{raised(degree)}√{_term(base)}"


def _tidy(text: str) -> str:
    spaced = _SPACED.sub(r" \1 ", _INVISIBLE.sub("", " ".join(text.split())))
    return " ".join(_BEFORE_OPERATOR.sub(" ", spaced).split())
