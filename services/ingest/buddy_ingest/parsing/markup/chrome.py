"""Tell what a saved web page says from what its site puts around it."""

import re
from collections import Counter
from collections.abc import Iterable

from buddy_ingest.parsing.markup.trees import Element, text_of

_TAGS = frozenset({"nav", "menu", "form", "search"})
# Inside an article, these hold its title, its notes and its asides.
_TAGS_OUTSIDE_ARTICLES = frozenset({"header", "footer", "aside"})
_ROLES = frozenset(
    {"navigation", "banner", "contentinfo", "complementary", "search", "dialog", "alertdialog"}
)
_WORDS = (
    r"[a-z]*nav|nav(?:bar|box|header|footer|igation)|menu|breadcrumbs?|banner|masthead|footer"
    r"|cookies?|consent|share|sharing|social|newsletter|subscribe|related|comments|pagination"
    r"|ads?|advert(?:isement)?|promo|noprint|catlinks|skip"
)
_CLASS = re.compile(rf"(?i)(?:^|[\s_-])(?:{_WORDS})(?:$|[\s_-])")
# An id is often made from a heading, such as "social-networks", so only a whole one counts.
_ID = re.compile(rf"(?i)(?:(?:site|page|main|top)[_-]?)?(?:{_WORDS})(?:[_-]?(?:bar|banner))?")
_ALSO_SUBJECTS = re.compile(r"(?i)menu|related|shar(?:e|ing)|social")
_LONGEST_LABEL = 40
_CONTAINERS = frozenset({"div", "section", "ul", "ol", "table", "td", "p", "aside"})
_NOT_PROSE = frozenset({"a", "script", "style", "template", "noscript", "svg", "select"})
# Of the page's text outside links. Whatever holds more is no chrome, whatever it is called.
_MOST_CHROME = 0.5
_LEAST_MAIN, _LEAST_ARTICLE = 0.25, 0.4
# Of a box's characters, the share that must be outside links for it to be prose.
_LEAST_PROSE = 0.7


def content_of(root: Element) -> tuple[Element, set[Element]]:
    """Give the element that holds the content, and those within it that are to be passed over."""
    weights = _weights(root)
    marked = (each for each in root.iter() if each.tag == "main" or each.get("role") == "main")
    main = _heaviest(marked, weights, _LEAST_MAIN * weights[root], root)
    articles = [each for each in main.iter("article") if not _is_named_as_chrome(each)]
    # Of several posts of a like length, none is the page's subject.
    least = max(_LEAST_ARTICLE * weights[main], 0.7 * sum(weights[each] for each in articles))
    content = _heaviest(articles, weights, least, main)
    return content, {
        each
        for each in content.iterdescendants()
        if weights[each] <= _MOST_CHROME * weights[content]
        and _is_chrome(each, weights[each], in_article=content is not root)
    }


def _heaviest(
    elements: Iterable[Element], weights: Counter[Element], least: float, otherwise: Element
) -> Element:
    found = max(elements, key=weights.__getitem__, default=otherwise)
    return found if weights[found] > least else otherwise


def _weights(root: Element) -> Counter[Element]:
    weights: Counter[Element] = Counter()
    for each in reversed(list(root.iter())):
        if each.tag in _NOT_PROSE and (each.tag != "a" or each.get("href")):
            weights[each] = 0
        else:
            weights[each] += len((each.text or "").strip())
        if (parent := each.getparent()) is not None:
            weights[parent] += weights[each] + len((each.tail or "").strip())
    return weights


def _is_chrome(element: Element, weight: int, *, in_article: bool) -> bool:
    if element.tag in _TAGS or element.get("role") in _ROLES:
        return True
    if element.tag in _TAGS_OUTSIDE_ARTICLES:
        is_note = "footnote" in element.get("class", "") + element.get("role", "")
        owner = next(element.iterancestors("article", "section"), None)
        # A site's name links to its home page, and a document's title does not.
        title = element.find(".//h1")
        is_title = title is not None and element.find(".//a[@href]") is None
        return not (in_article or is_note or is_title or owner is not None)
    if element.tag not in _CONTAINERS:
        return False
    if "sidebar" in f"{element.get('class')} {element.get('id')}":
        # Books give this name to a box of their own text.
        return weight < _LEAST_PROSE * len("".join(text_of(element).split()))
    return _is_named_as_chrome(element) and not _is_a_subject(element, weight)


def _is_a_subject(element: Element, weight: int) -> bool:
    """Tell "related-work" and "share-prices" from a site's boxes, which lead elsewhere."""
    names = f"{element.get('class', '')} {element.get('id', '')}"
    leads_away = any(not each.get("href", "#").startswith("#") for each in element.iter("a"))
    return bool(_ALSO_SUBJECTS.search(names)) and weight > _LONGEST_LABEL and not leads_away


def _is_named_as_chrome(element: Element) -> bool:
    classes = element.get("class", "")
    is_section = element.tag == "section" or "section" in classes
    return bool(_CLASS.search(classes) or (_ID.fullmatch(element.get("id", "")) and not is_section))
