"""Opens the web app, where someone is there to see it."""

import os
import subprocess
import sys

OPEN = "import sys, webbrowser; webbrowser.open(sys.argv[1])"
# Without one of these, Python would start a text browser in Buddy's own terminal.
DESKTOP_SIGNS = ("BROWSER", "DISPLAY", "WAYLAND_DISPLAY")


def open_browser(url: str) -> None:
    if sys.platform == "darwin" or any(map(os.environ.get, DESKTOP_SIGNS)):
        # Apart from this process: some browsers block or chatter, and Ctrl-C must not close them.
        subprocess.Popen(
            [sys.executable, "-I", "-c", OPEN, url],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
