"""Running the lab's tools, and waiting for them."""

import fcntl
import time
from collections.abc import Callable
from pathlib import Path
from typing import TextIO

from cephrack import commands
from cephrack.errors import CephrackError

Say = Callable[[str], None]


def run(*command: str | Path, timeout: float = 120, stdin: str = "") -> str:
    advice = "`make lab-tools` installs what the lab needs."
    return commands.run(*command, timeout=timeout, stdin=stdin, if_missing=advice)


def succeeds(*command: str | Path, timeout: float = 120) -> bool:
    try:
        run(*command, timeout=timeout)
    except CephrackError:
        return False
    return True


def wait_until(condition: Callable[[], bool], timeout: float, interval: float = 0.3) -> bool:
    deadline = time.monotonic() + timeout
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(interval)
    return True


def try_lock(file: TextIO) -> bool:
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
