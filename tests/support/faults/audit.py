"""Holds a space against its ledger: all that was acknowledged is there once, and no more."""

from buddy_shared.contracts.retrieve import MAX_RESULTS


def audit(client, ledger):
    """Give each discrepancy."""
    return [
        f"{client.space}, {what}: {found!r} in place of {expected!r}"
        for what, found, expected in _checks(client, ledger)
        if found != expected
    ]


def _checks(client, ledger):
    statuses = [(each["id"], each["status"]) for each in client.read("/api/documents")["documents"]]
    yield "documents", sorted(statuses), [(each, "ready") for each in sorted(ledger.documents)]
    for document_id, kept in ledger.documents.items():
        if (document_id, "ready") in statuses:
            yield from _of_document(client, document_id, kept)
    for document_id, word in ledger.deleted.items():
        for part in ("graph", "mindmap", "pages/1"):
            status = client.get(f"/api/documents/{document_id}/{part}", also=[404]).status_code
            yield f"{part} of deleted {document_id}", status, 404
        yield f"search for deleted {word}", _found(client, word, "all"), []
        facts = client.get("/api/facts", history=True, everyone=True).text
        yield f"facts with deleted {word}", word in facts, False
    for text in ledger.told:
        yield f"memories of {text}", len(_found(client, text, "memories")), 1


def _of_document(client, document_id, kept):
    route = f"/api/documents/{document_id}"
    yield f"{document_id} is found", bool(_found(client, kept.terms[0], "all")), True
    notes = client.read(f"{route}/annotations")["annotations"]
    yield f"notes in {document_id}", [each["note"] for each in notes], kept.notes
    corrections = client.read(f"{route}/corrections")["corrections"]
    yield f"corrections in {document_id}", len(corrections), kept.corrections
    messages = client.read(f"{route}/messages")["messages"]
    said = [each["text"] if each["role"] == "user" else "reply" for each in messages]
    yield f"messages in {document_id}", said, [t for each in kept.said for t in (each, "reply")]
    sessions = client.read("/api/timeline", document_id=document_id)["sessions"]
    signals = [["stuck"] * len(s["hard"]) + ["understood"] * len(s["resolved"]) for s in sessions]
    yield f"signals in {document_id}", signals, [kept.signals] if kept.signals else []


def _found(client, words, scope):
    results = client.read("/api/search", q=words, scope=scope, k=MAX_RESULTS)["results"]
    return [each["text"] for each in results if words.lower() in each["text"].lower()]
