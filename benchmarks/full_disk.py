"""Fill a real disk under a running Buddy, and see that it refuses clearly and loses nothing.

Give it an empty folder on a file system of its own, of 100 to 500 MB. As root, on Linux:

    truncate -s 150M small.img && mkfs.ext4 -q -m 0 small.img
    unshare -m sh -c 'mount -o loop small.img /mnt && python -m benchmarks.full_disk /mnt'
"""

import argparse
import errno
import shutil
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from buddy_shared.disk import MEGABYTE
from tests.support.buddy import Buddy
from tests.support.lives import life
from tests.support.textbooks import inference_pdf, long_pdf
from tests.support.waiting import until

MIN_FREE_MB = 40
MOST_MB = 500
MOST_TRIES = 2000


class Trial:
    def __init__(self, buddy, filler):
        self.buddy, self._filler, self.failed, self.notes = buddy, filler, 0, []
        self.book = buddy.add("trials.pdf", inference_pdf())["id"]
        self.route = f"/api/documents/{self.book}"

    def check(self, claim, holds, said=""):
        self.failed += not holds
        print("ok    " if holds else "FAILED", claim, f"({said})" if said else "", flush=True)

    def fill(self, leaving_mb):
        with self._filler.open("ab", buffering=0) as file:
            try:
                while shutil.disk_usage(self._filler).free >= leaving_mb * MEGABYTE:
                    file.write(bytes(65_536))
            except OSError as error:
                if error.errno != errno.ENOSPC:
                    raise

    def refused(self, claim, reply):
        self.check(claim, reply.status_code == 507, reply.json().get("detail", reply.status_code))

    def soon_refused(self, claim, write):
        """A file's last block may still have room."""
        for _ in range(MOST_TRIES):
            self.fill(0)
            if not (reply := write()).is_success:
                break
        self.refused(claim, reply)

    def note(self):
        text = f"Note {len(self.notes)} on the garden."
        reply = self.buddy.request(
            "POST", f"{self.route}/annotations", json={"page": 1, "note": text}
        )
        self.notes += [text] * reply.is_success
        return reply

    def can_be_read(self, claim):
        found = self.buddy.get("/api/search", q="frost pocket", scope="documents")["results"]
        page = self.buddy.get(f"{self.route}/pages/5")
        notes = [
            each["note"] for each in self.buddy.get(f"{self.route}/annotations")["annotations"]
        ]
        self.check(
            claim, found[0]["ref"]["page"] == 5 and "frost" in str(page) and notes == self.notes
        )


def try_it(buddy, filler):
    trial = Trial(buddy, filler)
    log = buddy.add("life.jsonl", life())["id"]
    trial.fill(MIN_FREE_MB - 1)
    trial.refused("Nearly full: an upload is refused", buddy.upload("more.txt", b"More words."))
    trial.check("Nearly full: a note is kept", trial.note().is_success)
    trial.check("Nearly full: health warns", "nearly full" in buddy.http.get("/healthz").text)

    filler.unlink()
    long = buddy.upload("long.pdf", long_pdf(40)).json()["id"]
    until(lambda: buddy.get(f"/api/documents/{long}")["pages"])
    trial.fill(0)
    held_up = buddy.get(f"/api/documents/{long}")["held_up"]
    trial.check("Full in mid-ingest: the document says so", "disk" in (held_up or ""), held_up)
    trial.soon_refused("Full: a note is refused", trial.note)
    # This writes to the broker's store, and to no other.
    redraw = partial(buddy.request, "POST", f"{trial.route}/mindmap")
    trial.soon_refused("Full: a new mind map is refused", redraw)
    trial.can_be_read("Full: pages, search and notes can be read")
    deleted = buddy.request("DELETE", f"/api/documents/{log}")
    trial.check("Full: a document can be deleted", deleted.is_success, deleted.status_code)
    until(lambda: buddy.request("GET", "/api/facts").json().get("facts") == [])
    trial.check("Full: its facts go", not buddy.get("/api/facts")["facts"])

    filler.unlink()
    trial.check("Room again: the book ends", buddy.settled(long, 300)["status"] == "ready")
    trial.check("Room again: a file is taken", buddy.add("more.txt", b"More.")["status"] == "ready")
    buddy.restart()
    trial.can_be_read("After a restart: every note that was acknowledged is there once")
    return trial.failed


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    if shutil.disk_usage(folder).total > MOST_MB * MEGABYTE:
        sys.exit(f"This fills the disk that {folder} is on, and that is over {MOST_MB} MB.")
    with TemporaryDirectory() as scratch:
        buddy = Buddy(Path(scratch), BUDDY_MIN_FREE_MB=str(MIN_FREE_MB))
        buddy.data = folder.absolute() / "data"
        with buddy:
            sys.exit(try_it(buddy, folder / "filler"))


if __name__ == "__main__":
    main()
