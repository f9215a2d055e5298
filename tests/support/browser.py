"""A real Chromium, and a tab that takes note of every error and outside request."""

import os
import shutil
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.support.waiting import DEADLINE_SECONDS

AXE = Path(__file__).parents[2] / "web/node_modules/axe-core/axe.min.js"
# The first has no windows to draw, and takes far less time.
PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
DESKTOP, PHONE = {"width": 1280, "height": 800}, {"width": 375, "height": 720}

_SELECT = """([words, occurrence]) => {
    const walker = document.createTreeWalker(document.querySelector(".scroller"), 4);
    for (let left = occurrence; walker.nextNode(); ) {
        const node = walker.currentNode;
        for (let at = node.data.indexOf(words); at >= 0; at = node.data.indexOf(words, at + 1)) {
            if (left--) continue;
            getSelection().setBaseAndExtent(node, at, node, at + words.length);
            return true;
        }
    }
}"""
_MARKED = """([layer, inView]) => {
    const frame = document.querySelector(".scroller").getBoundingClientRect();
    const seen = ({ top, bottom }) => top >= frame.top && bottom <= frame.bottom && bottom > top;
    const ranges = [...(CSS.highlights.get(layer) ?? [])];
    return ranges.filter((each) => !inView || seen(each.getBoundingClientRect())).map(String);
}"""


def find_chromium():
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, PROGRAMS)), None)


@contextmanager
def chromium():
    expect.set_options(timeout=DEADLINE_SECONDS * 250)
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-quic", "--autoplay-policy=no-user-gesture-required"]
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=flags)
        yield browser
        browser.close()


class Tab:
    def __init__(self, browser, buddy, viewport=DESKTOP, **options):
        self._buddy = buddy
        self.page = browser.new_context(viewport=viewport, locale="en-GB", **options).new_page()
        self.faults = []
        self.page.on("pageerror", lambda error: self.faults.append(error.stack or error.message))
        self.page.on("console", lambda line: line.type == "error" and self.faults.append(line.text))
        self.page.on("dialog", lambda box: (self.faults.append(box.message), box.dismiss()))
        self.page.context.on("request", self._check)

    def _check(self, request):
        if not request.url.removeprefix("blob:").startswith((f"{self._buddy.url}/", "data:")):
            self.faults.append(f"A request went to {request.url}")

    def excuse(self, words):
        """Strike out an error that the test brought about, which must be there."""
        assert any(words in each for each in self.faults), self.faults
        self.faults = [each for each in self.faults if words not in each]

    def open(self, route="/"):
        self.page.goto(f"{self._buddy.url}/?space={self._buddy.space}#{route}")

    def read(self, document, page=None):
        self.open(f"/read/{document['id']}" + (f"?page={page}" if page else ""))
        self.page.locator(".scroller :is(.textLayer:has(.endOfContent), .text)").first.wait_for()
        expect(self.page.locator(".scroller")).to_be_focused()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=isinstance(name, str))

    def region(self, name):
        return self.page.get_by_role("region", name=name)

    def is_at(self, label):
        expect(self.page.locator(".page-box input")).to_have_value(label)

    def ask(self, question):
        if not (box := self.page.get_by_label("Your question")).is_visible():
            self.button("Ask Buddy").click()
        box.fill(question)
        box.press("Enter")

    def select(self, words, occurrence=0):
        self.page.locator(".scroller").get_by_text(words).first.wait_for()
        assert self.page.evaluate(_SELECT, [words, occurrence])

    def marked(self, layer, *, in_view=True):
        """Give the words under each mark of a kind."""
        return self.page.evaluate(_MARKED, [layer, in_view])

    def barriers(self):
        """Give what axe finds serious or critical."""
        self.page.evaluate(AXE.read_text())
        found = self.page.evaluate("axe.run({ preload: false })")["violations"]
        serious = [each for each in found if each["impact"] in ("serious", "critical")]
        return [(each["id"], [node["html"] for node in each["nodes"]]) for each in serious]
