"""A space with something of every kind in it, and all that can be read back of one."""

import json

from tests.support.lectures import srt
from tests.support.textbooks import IN_USE_PAGE, NULL_PAGE, inference_pdf
from tests.support.waiting import until

DIARY = [
    {"ts": "2024-01-10", "text": "I live in Leeds. My rate is $60 an hour."},
    {"ts": "2024-02-11", "text": "I am allergic to walnuts."},
    {"ts": "2024-06-03", "text": "I moved to Bristol."},
]
TALK = srt(["Welcome to a short talk on bees.", "A swarm is a colony that is on the move."])
VIDEO = b"\0\0\0\x18ftypisom" + bytes(range(256))
QUERIES = ("null hypothesis", "swarm of bees", "where do I live", "spare tyre", "walnuts")


def furnish(buddy):
    book = buddy.add("trials.pdf", inference_pdf())
    buddy.add("diary.jsonl", "\n".join(map(json.dumps, DIARY)).encode())
    talk = buddy.add("bees.srt", TALK.encode())
    media = f"/api/documents/{talk['id']}/media"
    buddy.request("PUT", media, files={"file": ("bees.mp4", VIDEO)}).raise_for_status()

    session, route = buddy.session(book), f"/api/documents/{book['id']}"
    buddy.signal(session, NULL_PAGE, "stuck")
    buddy.signal(session, IN_USE_PAGE, "stuck")
    buddy.ask("What is a p-value?", session_id=session)
    buddy.ask("The spare tyre is in the shed.", session_id=session)
    buddy.post(f"{route}/annotations", page=NULL_PAGE, quote="chance alone", note="Ünlikely, 真的")
    buddy.post(f"/api/sessions/{session}/end")
    frost = f"{book['id']}:frost-pocket"
    buddy.post("/api/corrections", action="rename", concept_id=frost, name="cold hollow")
    buddy.post("/api/reviews", concept_id=f"{book['id']}:p-value", kind="cloze", answer="p-value")

    buddy.post("/api/records", ts="2024-07-01", text="I play the oboe.")
    buddy.request("PUT", "/api/owner", json={"names": ["Sam"]}).raise_for_status()
    rate, allergy = (buddy.get("/api/facts", q=q)["facts"][0]["id"] for q in ("rate", "walnuts"))
    buddy.request("PATCH", f"/api/facts/{rate}", json={"text": "I charge $65."}).raise_for_status()
    buddy.request("DELETE", f"/api/facts/{allergy}").raise_for_status()
    at_rest(buddy)


def at_rest(buddy):
    """Wait until every document has its final status, and no event waits anywhere."""
    for document in buddy.get("/api/documents")["documents"]:
        buddy.settled(document["id"])

    def busy():
        backlogs = buddy.get("/api/diagnosis")["backlogs"]
        return [each for each in backlogs if each["waiting"] or each["under_way"]]

    until(lambda: not busy(), describe=busy)


def given(buddy):
    """What the user gave, which every later version must give back."""
    documents = buddy.get("/api/documents")["documents"]
    own = ("id", "filename", "kind", "added_at", "status", "media")
    seen = {
        "documents": [{name: each[name] for name in own} for each in documents],
        "owner": buddy.get("/api/owner"),
        "bookmarks": buddy.get("/api/bookmarks"),
        "timeline": buddy.get("/api/timeline"),
    }
    for each in _books(documents):
        for part in ("annotations", "corrections", "messages"):
            seen[f"{part} of {each}"] = buddy.get(f"/api/documents/{each}/{part}")
    return seen


def derived(buddy):
    """Scores are rounded: a vector's last digits depend on the batch that it was made in."""
    seen = {
        "facts": buddy.get("/api/facts", history=True, everyone=True),
        "life": buddy.get("/api/facts/graph"),
        "cards": buddy.get("/api/cards"),
        "primers": buddy.get("/api/primers"),
    }
    for each in _books(buddy.get("/api/documents")["documents"]):
        for part in ("graph", "outline", "pages", "grasp"):
            seen[f"{part} of {each}"] = buddy.get(f"/api/documents/{each}/{part}")
        seen[f"map of {each}"] = buddy.request("GET", f"/api/documents/{each}/mindmap").text
    for query in QUERIES:
        results = buddy.get("/api/search", q=query)["results"]
        seen[query] = [(each["ref"], each["text"], round(each["score"], 2)) for each in results]
    return seen


def _books(documents):
    return [each["id"] for each in documents if each["kind"] != "log"]
