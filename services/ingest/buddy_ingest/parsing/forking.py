"""Work on two cores, for PDFium, which only one thread of a process may call."""

import os
from collections.abc import Callable
from contextlib import ExitStack, suppress
from multiprocessing import get_context
from multiprocessing.connection import Pipe
from typing import TypeVar

from buddy_shared.nursery.client import FORKS

T = TypeVar("T")


def both(first: Callable[[], T], second: Callable[[], T]) -> tuple[T, T]:
    """Give what each gives. A fork does the second meanwhile, if there is a core for it.

    If the fork fails in any way, its work is done here, and so fails as it would with no fork.
    """
    if not FORKS or len(os.sched_getaffinity(0)) < 2:
        return first(), second()
    receiver, sender = Pipe(duplex=False)
    fork = get_context("fork").Process(target=lambda: sender.send(second()))
    with receiver, ExitStack() as ending:
        with sender, suppress(OSError):
            fork.start()
            ending.callback(fork.join)
            ending.callback(fork.kill)
        ours = first()
        with suppress(EOFError, OSError):
            return ours, receiver.recv()
    return ours, second()
