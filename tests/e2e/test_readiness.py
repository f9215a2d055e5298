"""Am I ready for this chapter?"""

import pytest

from tests.support.textbooks import IN_USE_PAGE, NULL_PAGE, P_VALUE_PAGE, SAMPLE_PAGE

pytestmark = pytest.mark.on_servers_too


def readiness(buddy, book, page):
    return buddy.get(f"/api/documents/{book['id']}/readiness", page=page)


def rate(buddy, card, rating):
    buddy.post("/api/reviews", concept_id=card["concept_id"], kind=card["kind"], rating=rating)


def test_a_miss_says_what_to_go_over_and_a_pass_then_makes_the_reader_ready(buddy, book):
    asking = readiness(buddy, book, P_VALUE_PAGE)
    assert (asking["chapter"], asking["verdict"]) == ("3 Evidence", "unsure")
    cards = {each["name"]: each for each in asking["cards"]}
    assert "p-value" not in cards

    for name, card in cards.items():
        rate(buddy, card, "again" if name == "null hypothesis" else "good")
    found = readiness(buddy, book, P_VALUE_PAGE)
    assert (found["verdict"], found["cards"]) == ("not_yet", [])
    assert found["message"] == "Before “3 Evidence”, go over “null hypothesis” on p. 2."
    missed = [each for each in found["prerequisites"] if each["standing"] == "missed"]
    assert [each["ref"]["page"] for each in missed] == [NULL_PAGE]

    rate(buddy, cards["null hypothesis"], "good")
    assert readiness(buddy, book, P_VALUE_PAGE)["verdict"] == "ready"

    names = [each["name"] for each in readiness(buddy, book, IN_USE_PAGE)["cards"]]
    assert names == ["p-value"]
    first = readiness(buddy, book, SAMPLE_PAGE)
    assert (first["verdict"], first["prerequisites"]) == ("ready", [])

    beyond = buddy.request("GET", f"/api/documents/{book['id']}/readiness", query={"page": 7})
    assert beyond.status_code == 404
    assert "pages 1 to 6" in beyond.text
