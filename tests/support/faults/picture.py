"""All that Buddy has derived in a space, in a form that two runs can be compared in."""

import json
import re
import sqlite3
from contextlib import closing
from datetime import UTC, datetime

from buddy_shared.contracts.retrieve import MAX_RESULTS

DERIVING = ("graph", "retrieve", "mindmap", "profile")
_TIME = re.compile(r"(\d{4})-\d\d-\d\dT[\d:.]+(Z|[+-][\d:]+)?")
# A memory's id comes of its time, which for what is said to Buddy is the clock's.
_OF_THE_CLOCK = {"memory_id", "record_id", "item"}
_MEMORY_ID = re.compile(r"\b[0-9a-f]{16,}(?=[:.-]\d)")
# A signal that comes while graph is away is kept without its page's printed label, as its reply
# warns. The memory of that sitting then words the page otherwise, and so may rank otherwise.
SITTING = "reading"
_UNLABELLED = re.compile(r"page (\d+) of the file")


def picture(client, buddy, neo4j=None):
    parts = {"rows": _rows(buddy.data, client.space), "nodes": _nodes(neo4j, client.space)}
    for document in client.read("/api/documents")["documents"]:
        name, route = document["filename"], f"/api/documents/{document['id']}"
        parts[name] = {key: value for key, value in document.items() if key != "generation"}
        if document["kind"] != "log":
            for part in ("outline", "pages", "graph", "mindmap", "grasp"):
                parts[f"{name} {part}"] = client.get(f"{route}/{part}", also=[404]).json()
            found = client.read(
                "/api/search",
                q="a heated mineral",
                document_id=document["id"],
                scope="documents",
                k=MAX_RESULTS,
            )
            parts[f"{name} search"] = [_ranked(each) for each in found["results"]]
    parts["facts"] = _unordered(client.read("/api/facts", history=True, everyone=True)["facts"])
    for words in ("Where do I live?", "a lump in the shed", SITTING):
        found = client.read("/api/search", q=words, scope="memories", k=MAX_RESULTS)["results"]
        parts[f"memories for {words}"] = sorted(
            (_UNLABELLED.sub(r"p. \1", each["text"]), each["similarity"] is not None)
            for each in found
            if words == SITTING or each["type"] != SITTING
        )
    return _steady(parts)


def differences(expected, found, place=""):
    if isinstance(expected, dict) and isinstance(found, dict):
        pairs = {key: (expected.get(key), found.get(key)) for key in expected | found}
    elif isinstance(expected, list) and isinstance(found, list) and len(expected) == len(found):
        pairs = dict(enumerate(zip(expected, found, strict=True)))
    else:
        return (
            [] if expected == found else [f"{place}: {found!r:.400} in place of {expected!r:.400}"]
        )
    return [line for key, pair in pairs.items() for line in differences(*pair, f"{place}/{key}")]


def _ranked(hit):
    return hit["text"], round(hit["score"], 4), hit["similarity"] and round(hit["similarity"], 4)


def _unordered(things):
    return sorted(_steady(things), key=json.dumps)


def _steady(value):
    """Leave out what comes of the clock. The story's own dates are years ago."""
    if isinstance(value, dict):
        return {key: _steady(each) for key, each in value.items() if key not in _OF_THE_CLOCK}
    if isinstance(value, list | tuple):
        return [_steady(each) for each in value]
    if not isinstance(value, str):
        return value
    time = _TIME.fullmatch(value)
    return (
        "now" if time and int(time[1]) >= datetime.now(UTC).year - 1 else _MEMORY_ID.sub("", value)
    )


def _rows(data, space):
    """Count what each table holds, for an orphan or a double may show in no reply.

    A node with no body, and a generation's number, only bar late events. They vary with the order.
    """
    counts = {}
    for path in (path for service in DERIVING for path in (data / service).glob("*.sqlite")):
        with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as db:
            tables = db.execute(
                "SELECT t.name FROM sqlite_master t, pragma_table_info(t.name) c "
                "WHERE t.type = 'table' AND c.name = 'space' AND t.name != 'generations'"
            )
            for (table,) in tables.fetchall():
                counted = "body" if table == "nodes" else "*"
                sql = f"SELECT count({counted}) FROM {table} WHERE space = ?"
                counts[f"{path.stem}.{table}"] = db.execute(sql, [space]).fetchone()[0]
    return counts


def _nodes(neo4j, space):
    if not neo4j:
        return {}
    found = neo4j.execute_query(
        "MATCH (n:Buddy {space: $space}) WHERE n.kind <> 'UserAnnotation' OR n.body IS NOT NULL "
        "RETURN n.kind AS kind, count(n) AS nodes, sum(COUNT { (n)-->() }) AS edges",
        space=space,
    )
    return {kind: [nodes, edges] for kind, nodes, edges in found.records}
