"""Every tool, through the MCP SDK's own client, over both transports."""

import json
import os
from uuid import uuid4

import pytest
from mcp import Client, StdioServerParameters

from buddy_shared.tools import tools
from tests.support.buddy import COMMAND, free_port
from tests.support.lives import PRICING
from tests.support.textbooks import NULL_PAGE, P_VALUE_PAGE

# The arguments of each tool that gives results, and the type of the first.
CALLS = {
    "ask": ({"query": "What did I say about pricing in June?"}, "DataFeedItem"),
    "profile_search": ({"aspect": "skills"}, "Person"),
    "memory_query": ({"query": "pricing", "num_results": 1}, "DataFeedItem"),
    "pattern_analysis": ({}, "SearchSummary"),
    "dimension_scoring": ({"dimensions": ["Financial Literacy"]}, "Rating"),
    "scenario_projection": ({}, "CreativeWork"),
    "comparison": ({"earlier": "2024-03-31"}, "CompareAction"),
    "action_recommender": ({"scenario": "Rebalance"}, "Action"),
    "search": ({"query": "What is a p-value?", "document": "trials"}, "Quotation"),
    "prerequisites": ({"concept": "p-value"}, "DefinedTerm"),
    "reading_path": ({"concept": "p-value"}, "HowToStep"),
    "mind_map": ({}, "DigitalDocument"),
}
OTHER_READERS = {"list_sites", "due_cards", "readiness"}
WRITERS = ["answer_card", "remember"]


def over_stdio(url, space, **variables):
    arguments = [*COMMAND[1:], "mcp", "--url", url, "--space", space]
    return StdioServerParameters(command=COMMAND[0], args=arguments, env=os.environ | variables)


async def called(client, name, **arguments):
    result = await client.call_tool(name, arguments)
    assert not result.is_error, (name, result.content)
    assert json.loads(result.content[0].text) == result.structured_content
    return result.structured_content


@pytest.mark.parametrize("transport", ["http", "stdio"])
async def test_every_tool_is_listed_and_answers(stocked, transport):
    url, space, scratch = stocked.url, stocked.space, uuid4().hex
    target = f"{url}/mcp?space={space}" if transport == "http" else over_stdio(url, space)
    async with Client(target) as client:
        listed = {tool.name: tool for tool in (await client.list_tools()).tools}
        assert set(listed) == set(tools()) == {*CALLS, *OTHER_READERS, *WRITERS}
        writers = [name for name, tool in listed.items() if not tool.annotations.read_only_hint]
        assert writers == WRITERS

        for name, (arguments, kind) in CALLS.items():
            assert set(arguments) <= set(listed[name].input_schema["properties"])
            assert (await called(client, name, **arguments))["results"][0]["@type"] == kind, name
        assert space in (await called(client, "list_sites"))["sites"]

        await called(client, "ask", query="I live in Hull.", site=[scratch])
        kept = await called(client, "remember", text="I live in York.", site=scratch)
        assert kept["_meta"]["remembered"] == ["I live in York."]
        facts = stocked.http.get("/api/facts", params={"space": scratch, "history": True}).json()
        assert [fact["value"] for fact in facts["facts"]] == ["York"]

        for name, arguments, cause in [
            ("prerequisites", {"concept": "aardvark"}, "No concept is named 'aardvark'"),
            ("dimension_scoring", {"dimensions": ["Luck"]}, "Financial Literacy"),
            ("search", {}, "search needs query"),
            ("dance", {}, "no such tool"),
        ]:
            refused = await client.call_tool(name, arguments)
            assert refused.is_error
            assert cause in refused.content[0].text


@pytest.mark.parametrize("transport", ["http", "stdio"])
async def test_an_agent_quizzes_without_being_told_the_answers(buddy, book, transport):
    url, space = buddy.url, buddy.space
    target = f"{url}/mcp?space={space}" if transport == "http" else over_stdio(url, space)
    buddy.signal(buddy.session(book), P_VALUE_PAGE, "stuck")
    async with Client(target) as client:
        due = await called(client, "due_cards", document="garden")
        (card,) = (each["card"] for each in due["cards"])
        assert "p-value" not in str(due)

        missed = await called(client, "answer_card", card=card, answer="luck")
        assert (missed["passed"], missed["answer"]) == (False, "p-value")
        assert missed["url"].endswith(f"#/read/{book['id']}?page={P_VALUE_PAGE}")
        assert set(missed["next"]) == {"card", "kind", "question", "text", "choices"}
        review = missed
        while review["next"]:
            review = await called(client, "answer_card", card=review["next"]["card"], rating="good")
        assert review["gap"]["concept"] == "p-value"
        overruled = {"card": card, "review": missed["review"], "rating": "good"}
        assert (await called(client, "answer_card", **overruled))["passed"]
        assert (await called(client, "due_cards"))["due"] == 0


async def test_an_agent_learns_whether_the_reader_is_ready(buddy, book):
    async with Client(f"{buddy.url}/mcp?space={buddy.space}") as client:
        ready = await called(client, "readiness", page=NULL_PAGE)
        assert ready["verdict"] == "unsure"
        assert "random sample" not in [each["name"] for each in ready["prerequisites"]]
        for each in ready["cards"]:
            await called(client, "answer_card", card=each["card"], rating="good")
        ready = await called(client, "readiness", page=NULL_PAGE)
        assert (ready["verdict"], ready["cards"]) == ("ready", [])
        assert "random sample" in [each["name"] for each in ready["prerequisites"]]


async def test_a_card_that_buddy_cannot_mark_is_revealed_and_nothing_is_kept(buddy, book):
    buddy.signal(buddy.session(book), P_VALUE_PAGE, "stuck")
    async with Client(f"{buddy.url}/mcp?space={buddy.space}") as client:
        card = (await called(client, "due_cards"))["cards"][0]["card"]
        for kind in ("meaning", "why"):
            other = f"{card.rpartition('.')[0]}.{kind}"
            shown = await called(client, "answer_card", card=other, answer="A chance.")
            assert (shown["recorded"], "probability of a result" in shown["answer"]) == (
                False,
                True,
            )

        for name, arguments, cause in [
            ("answer_card", {"card": card}, "Give the user's `answer`"),
            ("answer_card", {"card": card, "rating": "fine"}, "'again', 'hard'"),
            ("answer_card", {"card": card, "review": "any"}, "give the new `rating`"),
            ("answer_card", {"card": "p-value", "rating": "good"}, "no such card"),
            ("due_cards", {"document": "aardvark"}, "No book or lecture matches"),
            ("due_cards", {"site": "one,two"}, "takes one site"),
        ]:
            refused = await client.call_tool(name, arguments)
            assert (refused.is_error, cause in refused.content[0].text) == (True, True), refused
    assert buddy.get("/api/cards")["concepts"][0]["reviews"] == 0


def test_ask_takes_a_structured_query_with_no_handshake(stocked):
    query = {"text": "and in June?", "site": stocked.space}
    arguments = {"query": query, "context": {"prev": ["What did I say about pricing in May?"]}}
    call = {"name": "ask", "arguments": arguments}
    reply = stocked.post("/mcp", jsonrpc="2.0", id=1, method="tools/call", params=call)
    assert reply["result"]["structuredContent"]["results"][0]["text"] == PRICING["2024-06-12"]


async def test_an_agent_that_starts_before_buddy_is_told_when_it_calls():
    nowhere = over_stdio(f"http://127.0.0.1:{free_port()}", "me", BUDDY_AGENTS_WRITE="false")
    async with Client(nowhere) as client:
        assert {tool.name for tool in (await client.list_tools()).tools} == {*CALLS, *OTHER_READERS}
        assert "buddy up" in (await client.call_tool("list_sites", {})).content[0].text
