import io
import os
import wave

import pytest

from tests.support.browser import Tab, chromium, find_chromium
from tests.support.lectures import automatic_captions, spoken_words


# Not for the session: Playwright holds an event loop, which the asynchronous tests cannot share.
@pytest.fixture(scope="module")
def browser():
    if not find_chromium():
        assert not os.environ.get("CI"), "CI must have Chromium."
        pytest.skip("These need Chromium or Chrome, on PATH or named by CHROMIUM.")
    with chromium() as running:
        yield running


@pytest.fixture
def new_tab(browser):
    """A test fails on any console error or outside request in its tabs."""
    tabs = []

    def opened(buddy, **options):
        tabs.append(Tab(browser, buddy, **options))
        return tabs[-1]

    yield opened
    for each in tabs:
        each.page.context.close()
    assert [fault for each in tabs for fault in each.faults] == []


@pytest.fixture
def tab(new_tab, buddy):
    return new_tab(buddy)


@pytest.fixture
def silence():
    """A recording as long as the lecture, at a rate that keeps it small."""
    with wave.open(file := io.BytesIO(), "wb") as sound:
        sound.setparams((1, 1, 3000, 0, "NONE", ""))
        sound.writeframes(b"\x80" * 3000 * 600)
    return file.getvalue()


@pytest.fixture
def captions():
    return automatic_captions(spoken_words(sentences_each=18)).encode()


@pytest.fixture
def lecture(buddy, captions, silence):
    document = buddy.add("landforms.srt", captions)
    route = f"/api/documents/{document['id']}/media"
    assert buddy.request("PUT", route, files={"file": ("talk.wav", silence)}).is_success
    return document
