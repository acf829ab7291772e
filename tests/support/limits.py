"""Bottlenecks planted on a lab of containers, from outside them."""

import contextlib
import os
from pathlib import Path

from cephrack.lab import inventory, network
from cephrack.lab.model import namespace
from cephrack.lab.shell import run


def _update(node, *options):
    run("podman", "--runtime=runc", "update", *options, f"{namespace()}-{node}")


@contextlib.contextmanager
def cpu_quota(nodes, cpus):
    try:
        for node in nodes:
            _update(node, f"--cpus={cpus}")
        yield
    finally:
        for node in nodes:
            _update(node, "--cpus=1000")


@contextlib.contextmanager
def slow_drives(lab, nodes, iops):
    def limit(rate):
        # podman 4's `update` takes a limit on a device and does not apply it.
        for node in map(lab.lab.node, nodes):
            number = os.stat(inventory.drive_path(lab.lab, node, node.drives[0])).st_rdev
            device = f"{os.major(number)}:{os.minor(number)}"
            group = run("podman", "inspect", "--format={{.State.CgroupPath}}", f"{namespace()}-{node.name}").strip()
            assert "libpod-" in group
            if Path("/sys/fs/cgroup/blkio").exists():
                Path(f"/sys/fs/cgroup/blkio{group}/blkio.throttle.read_iops_device").write_text(f"{device} {rate}")
            else:
                Path(f"/sys/fs/cgroup{group}/io.max").write_text(f"{device} riops={rate}")

    try:
        limit(iops)
        yield
    finally:
        limit(10**9)


@contextlib.contextmanager
def slow_ports(ports, mbit, burst="256k"):
    """What the switch sends out of these ports, such as public-4."""
    tc = [*network.inside(), "tc", "qdisc"]
    try:
        for port in ports:
            run(*tc, "add", "dev", port, "root", "tbf", "rate", f"{mbit}mbit", "burst", burst, "latency", "50ms")
        yield
    finally:
        for port in ports:
            run(*tc, "del", "dev", port, "root")
