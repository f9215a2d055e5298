"""Feed each parser mutations of a sound input. Anything but a result or a named refusal is a crash.

A case depends only on the seed, the target and its number, so `--first` can run it again.
"""

import argparse
import io
import re
import signal
import time
import traceback
import zipfile
from collections import Counter
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.fuzz_targets import targets
from buddy_shared.errors import BuddyError
from tests.support.documents import zipped

OUTCOMES = ("read", "refused", "slow", "runaway", "crash")
# Of processor time.
SLOW_SECONDS = 3
# Ten times the input takes ten times as long if the work is linear, and a hundred if quadratic.
TENFOLD_COST = 25
TOKEN = re.compile(rb"\d+|[A-Za-z]+|[\x80-\xff]+|.", re.DOTALL)
NUMBERS = [b"0", b"-1", b"00", b"13", b"32", b"61", b"9999", b"1e999", b"9" * 20, b"9" * 5000]
ODDITIES = [
    *(bytes([each]) for each in b"\0\r\n\t \"'\\<>[]{}()*_`|,;:=&#-./%\xff"),
    *(each.encode() for each in "²٣½İßſK\u2028\u0301\ufeff\u3000\xa0潮😀"),
    *(rb"\ud800", rb"\u0000", b"&#0;", b"&#xD800;", b"null", b"true", b"NaN", b"[]", b"{}", b'""'),
]
ENCODINGS = ["utf-16", "utf-16-be", "utf-32", "cp1252", "gb18030"]


class Overdue(BaseException):
    """No `except Exception` of a parser's can swallow it."""


def mutated(data, chance, longest):
    if data.startswith(b"PK") and chance.random() < 0.8:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = {name: archive.read(name) for name in archive.namelist()}
        name = chance.choice(list(parts))
        return zipped(parts | {name: mutated(parts[name], chance, longest)})
    tokens = TOKEN.findall(data)
    for _ in range(chance.choice([1, 1, 2, 4, 8])):
        tokens = changed(tokens or [b" "], chance)
    if chance.random() < 0.1:
        # One short run, many times over, is what a quadratic pattern or a recursion cannot bear.
        at = chance.randrange(len(tokens) + 1)
        run = b"".join(tokens[at : at + chance.choice([1, 1, 2, 3, 5, 12])]) or b" "
        tokens.insert(at, run * (longest // len(run)))
    data = b"".join(tokens)
    if chance.random() < 0.03:
        return data.decode(errors="replace").encode(chance.choice(ENCODINGS), "replace")
    return data


def changed(tokens, chance):
    at, other = (chance.randrange(len(tokens)) for _ in range(2))
    span, new = chance.choice([1, 1, 2, 5, 30]), []
    match chance.randrange(12):
        case 0 | 1:
            new, span = [chance.choice(ODDITIES)], chance.choice([0, 1])
        case 2 | 3:
            new, span = tokens[other : other + span], chance.choice([0, span])
        case 4 | 5 | 6:
            at = chance.choice([n for n, each in enumerate(tokens) if each.isdigit()] or [at])
            digits = bytes(chance.choices(b"0123456789", k=len(tokens[at])))
            new, span = [chance.choice([*NUMBERS, *[digits] * 5])], 1
        case 7:
            new = [each.swapcase() for each in tokens[at : at + span]]
        case 8:
            new, span = [chance.randbytes(span)], 1
        case 9 if chance.random() < 0.3:
            span = len(tokens)
    return [*tokens[:at], *new, *tokens[at + span :]]


def outcome(target, data, seconds):
    """Give "read", "refused", "slow" or "crash", and for the last two, where."""
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        target.parse(data)
    except BuddyError:
        return "refused", ""
    except (Exception, Overdue) as error:  # noqa: BLE001
        frames = traceback.extract_tb(error.__traceback__)
        last = [frames[1], *(each for each in frames if "buddy_" in each.filename)][-1]
        place = f"{type(error).__name__} at {Path(last.filename).name}:{last.lineno}"
        return "slow" if isinstance(error, Overdue) else "crash", place
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    return "read", ""


def judged(target, case):
    """Give the input and its outcome. A slow one is a "runaway" unless its time is near linear."""

    def made(longest):
        chance = Random(case)
        return mutated(chance.choice(target.samples), chance, longest)

    data = made(target.longest)
    result, place = outcome(target, data, SLOW_SECONDS)
    if result == "slow":
        started = time.process_time()
        if outcome(target, made(target.longest // 10), SLOW_SECONDS)[0] == "slow":
            return data, "runaway", place
        again = outcome(target, data, TENFOLD_COST * (time.process_time() - started) + 0.01)
        if again[1]:
            return data, again[0].replace("slow", "runaway"), again[1]
    return data, result, place


def fuzz(name, target, options):
    for sample in target.samples:
        target.parse(sample)
    tally, seen, started = Counter(), set(), time.process_time()
    for number in range(options.first, options.first + options.cases):
        data, result, place = judged(target, f"{options.seed} {name} {number}")
        tally[result] += 1
        if place and (result, place) not in seen:
            seen.add((result, place))
            print(f"  {name} {number}: {result}, {place}", flush=True)
            if options.keep:
                options.keep.mkdir(parents=True, exist_ok=True)
                (options.keep / f"{name}-{options.seed}-{number}").write_bytes(data)
    print(f"{name}: {shown(tally)} in {time.process_time() - started:.0f} s", flush=True)
    return tally


def shown(tally):
    return ", ".join(f"{tally[each]:,} {each}" for each in OUTCOMES)


def interrupt(*_):
    raise Overdue


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--cases", type=int, default=1000, help="for each target")
    parser.add_argument("--first", type=int, default=0, help="the number of the first case")
    parser.add_argument("--target", action="append", help="by default, all")
    parser.add_argument("--keep", type=Path, help="save the first input of each fault here")
    options = parser.parse_args()
    signal.signal(signal.SIGPROF, interrupt)
    with TemporaryDirectory() as scratch:
        known = targets(Path(scratch))
        if unknown := set(options.target or []) - set(known):
            parser.error(f"no target {unknown.pop()}; choose from {', '.join(known)}")
        total = sum((fuzz(n, known[n], options) for n in options.target or known), Counter())
    print(f"{total.total():,} cases: {shown(total)}")
    raise SystemExit(bool(total["crash"] or total["runaway"]))


if __name__ == "__main__":
    main()
