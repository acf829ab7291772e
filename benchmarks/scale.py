"""Runs preflight, host preparation and a rerun of site.yml on 10 and 100 containers. Writes build/scale.json.

It exits 1 on a miss. With `--against CHECKOUT` it also runs that checkout's prepare.yml on 100.

The controller is ansible-playbook with its workers. Ansible spins while it waits for a free fork, so both sizes get
the same number, and fewer than they have hosts.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from cephrack.errors import CephrackError
from cephrack.lab import inventory
from cephrack.lab.driver import Driver, fresh_lab
from cephrack.lab.model import NETWORKS, PUBLIC, namespace
from cephrack.lab.shell import run
from cephrack.paths import SHARE
from cephrack.run import lease

SMALL, LARGE = 10, 100
PLAYS = ("preflight", "prepare", "site")
# How many times the small run's figure the large run's may be.
LIMITS = {"calls_per_host": 1, "kb_per_host": 1.2, "cpu_seconds": 12, "peak_mb": 10}
RESULT = SHARE / "build" / "scale.json"

_SECONDS = 3600
_FORKS = "--forks=5"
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


def measure(lab: Driver, play: str, scratch: Path, checkout: Path = SHARE) -> dict[str, float]:
    ssh, log = scratch / f"ssh-{play}", scratch / "log"
    ssh.write_text(_COUNTING_SSH)
    ssh.chmod(0o700)
    command = lab.command(_FORKS, playbook=checkout / "playbooks" / f"{play}.yml")
    environment = {**os.environ, "ANSIBLE_SSH_EXECUTABLE": str(ssh), "PYTHONPATH": str(checkout / "src")}
    before, started, peak = bytes_sent(lab), time.monotonic(), 0
    with log.open("w") as output:
        process = subprocess.Popen(
            command, cwd=checkout, env=environment, stdin=subprocess.DEVNULL, stdout=output, stderr=output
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


@contextmanager
def containers(count: int) -> Iterator[tuple[Driver, Path]]:
    """Blank hosts with a drive each, and a folder for `measure`."""
    shape = ("--machine", "container", "--nodes", str(count), "--spare-drives", "0")
    with fresh_lab("benchmark", *shape) as lab, tempfile.TemporaryDirectory() as scratch:
        lab.set_variables("group_vars/all.yml", {"cephrack_pools": {"rbd": {"pg_num": 32 * 2 ** (count // 30)}}})
        yield lab, Path(scratch)


def deploy(lab: Driver) -> None:
    """Containers share the kernel's 65,536 AIO requests and 1,024 learnt neighbours, too few for 100 OSDs."""
    neighbours = "\n".join(
        f"neighbour replace {node.address(network)} lladdr {node.mac(network)} dev {network.name}0 nud permanent"
        for node in lab.lab.nodes
        for network in NETWORKS
    )
    for node in lab.nodes:
        lab.ssh(node, f"echo '{neighbours}' | ip -batch -")
    options = inventory.load("group_vars/all.yml")["ceph_conf_overrides"]
    options["osd"]["bdev_aio_max_queue_depth"] = 64
    # On shared cores, heartbeats take seconds while the OSDs start, and Ceph remembers that for a quarter of an hour.
    options["mgr"] = {"mon_warn_on_slow_ping_time": 60000}
    lab.set_variables("group_vars/all.yml", {"ceph_conf_overrides": options})
    lab.play(_FORKS).succeeded()


def on_hosts(count: int) -> dict[str, dict[str, float]]:
    figures = {}
    with containers(count) as (lab, scratch):
        for play in PLAYS:
            if play == "site":
                deploy(lab)
            figures[play] = measure(lab, play, scratch)
            print(f"{count} hosts, {play}.yml: {json.dumps(figures[play])}", flush=True)
    return figures


def prepare_with(other: Path) -> dict[str, float]:
    with containers(LARGE) as (lab, scratch):
        inventory.keep_to_0_1()
        figures = measure(lab, "prepare", scratch, other)
    print(f"{LARGE} hosts, prepare.yml of {other}: {json.dumps(figures)}", flush=True)
    return figures


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", type=Path, metavar="CHECKOUT")
    other = parser.parse_args().against
    if other and not (other / "playbooks/prepare.yml").is_file():
        parser.error(f"{other} has no playbooks/prepare.yml")
    against = {"against": prepare_with(other.resolve())} if other else {}
    small, large = on_hosts(SMALL), on_hosts(LARGE)
    ratios = {play: {name: round(large[play][name] / small[play][name], 2) for name in LIMITS} for play in PLAYS}
    # On a running cluster the hosts' links also carry Ceph's own traffic.
    del ratios["site"]["kb_per_host"]
    passed = all(ratio <= LIMITS[name] for play in PLAYS for name, ratio in ratios[play].items())
    result: dict[str, Any] = {"format": 1, "runs": {SMALL: small, LARGE: large}, "ratios": ratios, "limits": LIMITS}
    RESULT.parent.mkdir(exist_ok=True)
    RESULT.write_text(json.dumps(result | against | {"passed": passed}, indent=1) + "\n")
    print(json.dumps(ratios))
    return 0 if passed else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except CephrackError as error:
        sys.exit(str(error))
