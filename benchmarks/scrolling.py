"""How smoothly two real PDFs scroll in Chromium, without a GPU, and how soon a page is drawn."""

import time
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from benchmarks.harness import arguments
from tests.support.browser import Tab, chromium
from tests.support.buddy import Buddy

BOOKS = ("think-stats.pdf", "debian-reference.zh.pdf")
FIRST_PAGE, JUMPS = 40, (200, 90, 150, 20, 120)
SECONDS, PIXELS_A_SECOND = 15, 1500
LONG_FRAME_MS = 50

SCROLL = """([seconds, speed]) => new Promise((done) => {
    const [scroller, frames] = [document.querySelector(".scroller"), []];
    const [top, began] = [scroller.scrollTop, performance.now()];
    let last = began;
    requestAnimationFrame(function step() {
        const now = performance.now();
        frames.push(now - last);
        last = now;
        scroller.scrollTop = top + (now - began) * speed / 1000;
        if (now - began < seconds * 1000) requestAnimationFrame(step);
        else done(frames);
    });
})"""


def jump_ms(tab, document, page):
    started = time.perf_counter()
    tab.open(f"/read/{document['id']}?page={page}")
    tab.page.wait_for_function(
        f"() => document.querySelector('[data-page-number=\"{page}\"] .endOfContent')"
    )
    return 1000 * (time.perf_counter() - started)


def main():
    data = arguments(__doc__).data
    print("| Book | Opens in | Jump | Frame, median | Frame, p95 | Over 50 ms | Pages held |")
    print("|---" * 7 + "|")
    with TemporaryDirectory() as folder, Buddy(Path(folder), BUDDY_EMBEDDING_MODEL="none") as buddy:
        documents = [buddy.add(name, (data / name).read_bytes()) for name in BOOKS]
        with chromium() as browser:
            for name, document in zip(BOOKS, documents, strict=True):
                tab = Tab(browser, buddy)
                opening = jump_ms(tab, document, FIRST_PAGE)
                frames = tab.page.evaluate(SCROLL, [SECONDS, PIXELS_A_SECOND])
                held = tab.page.locator(".pdf canvas").count()
                jumps = median(jump_ms(tab, document, page) for page in JUMPS)
                times = (opening, jumps, median(frames), quantiles(frames, n=20)[-1])
                long = f"{sum(each > LONG_FRAME_MS for each in frames)} of {len(frames)}"
                print(f"| {name} |", *(f"{each:.0f} ms |" for each in times), f"{long} | {held} |")
                assert not tab.faults, tab.faults
                tab.page.context.close()


if __name__ == "__main__":
    main()
