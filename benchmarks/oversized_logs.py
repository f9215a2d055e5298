"""What a life log at or past a limit costs: the parser's processor time and peak memory."""

import resource
import time
import zipfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from buddy_ingest.parsing.limits import MAX_FILE_RECORDS, MAX_UNPACKED_BYTES
from buddy_ingest.parsing.logs.reader import read_log
from buddy_shared.errors import InvalidError

LINE = '{"ts": "2024-03-01T09:30:00Z", "source": "diary", "text": "I ran by the river at dawn."}\n'
HEADER, ROW = "Date,Payee,Amount\n", "2024-03-01,Corner Market,-5.00\n"
ENVELOPE = "From 1@x Fri Mar 01 08:00:00 2024\nFrom: ann@example.com\n"


def calendar(rule, count, year=2024):
    event = f"BEGIN:VEVENT\nDTSTAMP:20240401T000000Z\nDTSTART:{year}0322T090000Z\nRRULE:{rule}\n"
    return "BEGIN:VCALENDAR\n" + f"{event}END:VEVENT\n" * count


CASES = {
    "the most records.jsonl": lambda: LINE * MAX_FILE_RECORDS,
    "too many records.jsonl": lambda: LINE * 1_000_000,
    "the most rows.csv": lambda: HEADER + ROW * MAX_FILE_RECORDS,
    "too many rows.csv": lambda: HEADER + ROW * 1_000_000,
    "one line of 50 MB.csv": lambda: HEADER + "a," * 25_000_000,
    "a million levels.jsonl": lambda: '{"ts": 1, "a":' + "[" * 1_000_000,
    "10,000 levels.mbox": lambda: ENVELOPE + "Content-Type: message/rfc822\n\n" * 10_000,
    "1,000 times 30 February.ics": lambda: calendar("FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30", 1000),
    "hourly since 1200.ics": lambda: calendar("FREQ=HOURLY", 1000, year=1200),
    "1,000 endless daily events.ics": lambda: calendar("FREQ=DAILY", 1000, year=2000),
    "a bomb.zip": None,
}


def write(path):
    if make := CASES[path.name]:
        path.write_text(make())
        return
    with (
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("conversations.json", "w") as part,
    ):
        for _ in range(MAX_UNPACKED_BYTES // 1_000_000 + 1):
            part.write(b" " * 1_000_000)


def measured(path):
    started = time.process_time()
    try:
        log = read_log(path, path.name)
        log.model_dump_json()
        result = f"{len(log.records):,} records. {' '.join(log.warnings[-2:-1])}"
    except InvalidError as error:
        result = str(error)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return f"{time.process_time() - started:.1f} s, {megabytes:.0f} MB. {result[:120]}"


def apart(work, path):
    with ProcessPoolExecutor(1) as pool:
        return pool.submit(work, path).result()


def main():
    for name in CASES:
        with TemporaryDirectory() as folder:
            apart(write, path := Path(folder) / name)
            print(f"{path.stem} ({path.suffix}): {apart(measured, path)}", flush=True)


if __name__ == "__main__":
    main()
