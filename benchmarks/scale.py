"""Runs the read-only and host-preparation plays on 10 and 100 containers. Writes build/scale.json, exits 1 on a miss.

The controller is ansible-playbook with its workers. Ansible spins while it waits for a free fork, so both sizes get
the same number, and fewer than they have hosts.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Any

from cephrack.errors import CephrackError
from cephrack.lab.driver import Driver, fresh_lab
from cephrack.lab.model import PUBLIC, namespace
from cephrack.lab.shell import run
from cephrack.paths import SHARE
from cephrack.run import lease

SMALL, LARGE = 10, 100
PLAYS = ("preflight", "prepare")
# How many times the small run's figure the large run's may be.
LIMITS = {"calls_per_host": 1, "kb_per_host": 1.2, "cpu_seconds": 12, "peak_mb": 10}
RESULT = SHARE / "build" / "scale.json"

_SECONDS = 3600
# The lease on the monitors is renewed by the clock, whatever the number of hosts.
_COUNTING_SSH = f"""#!/bin/sh
case "$*" in *{lease.FILE}*) exec ssh "$@"; esac
for word; do case $word in node[0-9]*) echo "$word" >> "$0.calls"; break; esac; done
exec ssh "$@"
"""


def bytes_sent(lab: Driver) -> list[int]:
    """To each node, by the counter of its port on the bridge."""
    links = {one["ifname"]: one for one in json.loads(run("ip", "-netns", namespace(), "-json", "-stats", "link"))}
    return [links[node.port(PUBLIC)]["stats64"]["tx"]["bytes"] for node in lab.lab.nodes]


def memory_kb(pid: int) -> int:
    """Of the process and its workers, with a shared page counted once."""
    with suppress(OSError):
        files = Path(f"/proc/{pid}/task").glob("*/children")
        family = [pid, *(int(child) for file in files for child in file.read_text().split())]
        return sum(map(_own_kb, family))
    return 0


def _own_kb(pid: int) -> int:
    with suppress(OSError, IndexError):
        return int(Path(f"/proc/{pid}/smaps_rollup").read_text().split("Pss:")[1].split()[0])
    return 0


def measure(lab: Driver, play: str, scratch: Path) -> dict[str, float]:
    ssh, log = scratch / f"ssh-{play}", scratch / "log"
    ssh.write_text(_COUNTING_SSH)
    ssh.chmod(0o700)
    command = lab.command("--forks=5", playbook=SHARE / "playbooks" / f"{play}.yml")
    environment = {**os.environ, "ANSIBLE_SSH_EXECUTABLE": str(ssh)}
    before, started, peak = bytes_sent(lab), time.monotonic(), 0
    with log.open("w") as output:
        process = subprocess.Popen(
            command, cwd=SHARE, env=environment, stdin=subprocess.DEVNULL, stdout=output, stderr=output
        )
    while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
        if time.monotonic() > started + _SECONDS:
            process.kill()
        peak = max(peak, memory_kb(process.pid))
        time.sleep(0.5)
    process.returncode = os.waitstatus_to_exitcode(ended[1])
    if process.returncode:
        raise CephrackError(f"{play}.yml failed on {len(before)} hosts:\n{log.read_text()[-5000:]}")
    calls = Counter(ssh.with_suffix(".calls").read_text().split())
    return {
        "calls_per_host": max(calls.values()),
        "kb_per_host": round(statistics.median(b - a for a, b in zip(before, bytes_sent(lab), strict=True)) / 1e3),
        "seconds": round(time.monotonic() - started, 1),
        "cpu_seconds": round(ended[2].ru_utime + ended[2].ru_stime, 1),
        "peak_mb": round(peak * 1024 / 1e6),
    }


def on_hosts(count: int) -> dict[str, dict[str, float]]:
    shape = ("--machine", "container", "--nodes", str(count), "--spare-drives", "0")
    with fresh_lab("benchmark", *shape) as lab, tempfile.TemporaryDirectory() as scratch:
        lab.set_variables("group_vars/all.yml", {"cephrack_pools": {"rbd": {"pg_num": 32 * 2 ** (count // 30)}}})
        figures = {play: measure(lab, play, Path(scratch)) for play in PLAYS}
    print(f"{count} hosts: {json.dumps(figures)}", flush=True)
    return figures


def main() -> int:
    small, large = on_hosts(SMALL), on_hosts(LARGE)
    ratios = {play: {name: round(large[play][name] / small[play][name], 2) for name in LIMITS} for play in PLAYS}
    passed = all(ratio <= LIMITS[name] for play in PLAYS for name, ratio in ratios[play].items())
    result: dict[str, Any] = {"format": 1, "runs": {SMALL: small, LARGE: large}, "ratios": ratios, "limits": LIMITS}
    RESULT.parent.mkdir(exist_ok=True)
    RESULT.write_text(json.dumps(result | {"passed": passed}, indent=1) + "\n")
    print(json.dumps(ratios))
    return 0 if passed else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except CephrackError as error:
        sys.exit(str(error))
