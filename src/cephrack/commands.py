"""Running a program on the controller, always with a time limit."""

import shlex
import subprocess
from pathlib import Path

from cephrack.errors import CephrackError


def run(*command: str | Path, timeout: float = 120, stdin: str = "", if_missing: str = "Install it.") -> str:
    """Return the command's output, or raise with the end of what it printed."""
    words = [str(word) for word in command]
    try:
        done = subprocess.run(words, input=stdin, capture_output=True, text=True, errors="replace", timeout=timeout)
    except FileNotFoundError:
        raise CephrackError(f"{words[0]} is not installed. {if_missing}") from None
    except subprocess.TimeoutExpired:
        raise CephrackError(f"`{shlex.join(words)}` did not finish within {timeout:.0f} s.") from None
    if done.returncode:
        tail = "\n".join((done.stdout + done.stderr).splitlines()[-15:])
        raise CephrackError(f"`{shlex.join(words)[:200]}` failed:\n{tail}")
    return done.stdout
