"""Small real processes to supervise, and a launcher for them.

stand_in.py up ROLE...   run the launcher with one process for each role
stand_in.py ROLE         be that process
"""

import os
import signal
import socket
import subprocess
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path


def up(roles):
    from buddy_cli.launcher import supervisor
    from buddy_cli.launcher.up import serve
    from buddy_shared.errors import InvalidError, SetupError
    from buddy_shared.settings import Settings

    settings = Settings()
    supervisor.GRACE_SECONDS = float(os.environ.get("GRACE_SECONDS", 600))

    def on_ready():
        print("ready", flush=True)
        if (settings.data / "bad-upload").exists():
            raise InvalidError("That file is empty.")
        signal.pause()  # An upload that never ends must hold up neither restarts nor the stop.

    commands = {role: [sys.executable, __file__, role] for role in roles}
    try:
        serve(settings, commands, on_ready=on_ready, say=lambda text: print(text, flush=True))
    except SetupError as error:
        sys.exit(str(error))


def gateway():
    class Health(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(503 if Path(os.environ["BUDDY_DATA"], "unwell").exists() else 200)
            self.end_headers()

    HTTPServer(("127.0.0.1", int(os.environ["BUDDY_PORT"])), Health).serve_forever()


def worker():
    """Has a child of its own, as ingest does, and needs the broker until it has stopped."""

    def greet_broker():
        port = int(os.environ["BUDDY_NATS_URL"].rpartition(":")[2])
        with socket.create_connection(("127.0.0.1", port)) as broker:
            return broker.recv(4).decode()

    def finish(*_):
        print(f"stopping, and the broker says {greet_broker()}")
        sys.exit()

    signal.signal(signal.SIGTERM, finish)
    subprocess.Popen(["sleep", "600"])
    print(f"working, and the broker says {greet_broker()}")
    signal.pause()


def stubborn():
    signal.signal(signal.SIGTERM, lambda *_: print("not stopping"))
    print("working")
    while True:
        signal.pause()


def misconfigured():
    print('{"event": "starting"}')
    print("The store is from a newer Buddy. Upgrade.", file=sys.stderr)
    sys.exit(78)


def crashing():
    raise RuntimeError("the gears are jammed")


if __name__ == "__main__":
    role, *rest = sys.argv[1:]
    if role == "up":
        up(rest)
    else:
        globals()[role]()
