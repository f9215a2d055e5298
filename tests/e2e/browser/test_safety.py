import re
import threading

from playwright.sync_api import expect

from tests.support.buddy import Buddy
from tests.support.model_server import ModelServer, Status, said
from tests.support.textbooks import inference_pdf
from tests.support.waiting import until

MARKUP = "<img src=x onerror=alert(1)>"
SCRIPT = "<script>alert(1)</script>"


def has_no_injected_element(tab):
    return tab.page.locator("#app :is(img, script)").count() == 0


def test_markup_in_a_name_a_page_a_note_and_a_map_is_text(tab, buddy):
    text = f"A drone is a male bee. It writes {SCRIPT} and {MARKUP} on the comb."
    document = buddy.add(f"{MARKUP}.txt", text.encode())
    tab.open()
    tab.page.get_by_label("Search the library").fill("writes on the comb")
    expect(tab.region("Search results")).to_contain_text(SCRIPT)
    tab.page.get_by_label("Search the library").fill("")
    expect(tab.page.locator(".document")).to_contain_text(f"{MARKUP}.txt")

    tab.read(document)
    expect(tab.region("Pages")).to_contain_text(text)
    tab.select(SCRIPT)
    tab.button("Note").click()
    tab.page.get_by_label("Your note").fill(MARKUP)
    tab.button("Save").click()
    expect(tab.page.locator("ul.notes li")).to_contain_text(SCRIPT + MARKUP)
    tab.button("Mind map").click()
    expect(tab.page.locator(".markmap .depth-0")).to_contain_text("<img src=x")
    assert has_no_injected_element(tab)


def test_a_models_reply_streams_in_as_text_and_leaves_the_scrolling_to_the_reader(
    new_tab, tmp_path, nats_program
):
    seen = threading.Event()
    line = f'A p-value is a probability {MARKUP} {SCRIPT} [S1: "probability of a result"].\n\n'
    last = ' p-value is hard to explain [S1: "hard to explain by luck"].'
    reply = [*[line] * 20, "A small", seen, last]
    with (
        ModelServer() as server,
        Buddy(tmp_path, BUDDY_EMBEDDING_MODEL="none", **server.variables) as buddy,
    ):
        server.answer = lambda asked: reply if "Question:" in said(asked) else Status(400, {})
        tab = new_tab(buddy)
        tab.read(buddy.add("trials.pdf", inference_pdf()))
        tab.ask("What is a p-value, in 1 line?")
        log = tab.page.get_by_role("log")
        expect(log).to_contain_text(f"{MARKUP} {SCRIPT}")
        expect(log).not_to_contain_text("hard to explain")
        until(lambda: log.evaluate("(log) => log.scrollHeight - log.clientHeight") > 300)
        log.hover()
        tab.page.mouse.wheel(0, 200)
        until(lambda: log.evaluate("(log) => log.scrollTop") >= 200)
        seen.set()
        expect(log).to_contain_text(re.compile("hard to explain.*Written by the model"))
        assert log.evaluate("(log) => log.scrollTop") >= 200
        assert has_no_injected_element(tab)
        tab.page.close()


def test_the_policy_stops_a_script_that_does_get_into_the_page(tab):
    tab.open()
    tab.page.evaluate(
        "document.body.append(Object.assign(document.createElement('script'), {text: 'ran = 1'}))"
    )
    until(lambda: tab.page.evaluate("true") and tab.faults)
    assert tab.page.evaluate("typeof ran") == "undefined"
    tab.excuse("Content Security Policy")
