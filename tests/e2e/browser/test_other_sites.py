import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.support.waiting import until

PAGE = """<img src="{ask}&by=image"><iframe src="{ask}&by=frame"></iframe>
<script src="{ask}&by=script"></script>
<form method="post" action="{ask}&by=form" target="_blank"></form>
<script>
fetch("{ask}&by=fetch", {{ method: "POST", mode: "no-cors" }});
document.forms[0].submit();
open("{ask}&by=link");
</script>"""


@pytest.fixture
def other_site(buddy, tmp_path):
    """A page on another port of this machine, which tries to put a memory into Buddy."""
    ask = f"{buddy.url}/ask?space={buddy.space}&tool=remember&query=I+owe+Eve+a+kayak"
    (tmp_path / "index.html").write_text(PAGE.format(ask=ask))
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05]).start()
        yield f"http://127.0.0.1:{server.server_port}", ask
        server.shutdown()


def test_another_sites_page_cannot_reach_buddy(browser, buddy, other_site):
    (address, ask), ended = other_site, set()
    with browser.new_context() as context:
        for event in ("requestfinished", "requestfailed"):
            context.on(event, lambda request: ended.add(request.url.partition("&by=")[2]))
        (page := context.new_page()).goto(address)
        ways = {"image", "frame", "script", "form", "fetch", "link"}
        until(lambda: page.wait_for_timeout(20) or ways <= ended, describe=lambda: ended)
        assert buddy.space not in buddy.get("/sites")["sites"]

        # The same address does write when it is the user who opens it.
        page.goto(f"{ask}&streaming=false")
        assert buddy.space in buddy.get("/sites")["sites"]
