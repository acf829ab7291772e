"""systemd units."""

from __future__ import annotations

import glob
import os

from .converge import Change
from .system import run

# With this, another program's `systemctl enable` makes its links without the reload, which takes seconds.
NO_RELOAD = {"SYSTEMCTL_INSTALL_CLIENT_SIDE": "1"}


def active(*patterns: str) -> list[str]:
    listing = run("systemctl", "list-units", "--state=active", "--plain", "--no-legend", "--full", *patterns)
    return [line.split()[0] for line in listing.splitlines() if line.strip()]


def boot_links(pattern: str) -> list[str]:
    """The links that start such units at boot. ceph-volume enables OSDs under /run, anew at each boot."""
    return [link for root in ("etc", "run") for link in glob.glob(f"/{root}/systemd/system/*.wants/{pattern}")]


def enabled(unit: str) -> bool:
    return bool(boot_links(glob.escape(unit)))


def running(*patterns: str) -> list[str]:
    """The units that run now and will run again after a reboot."""
    return [unit for unit in active(*patterns) if enabled(unit)]


def reset(unit: str) -> None:
    """Ceph's units allow only a few starts in half an hour. Status 1 means that the unit is not loaded."""
    run("systemctl", "reset-failed", unit, accept=(0, 1))


def stop(unit: str) -> None:
    """Stop it, and keep it from starting at boot. Status 5 means that there is no such unit."""
    run("systemctl", "stop", unit, accept=(0, 5), timeout=600)
    for link in boot_links(glob.escape(unit)):
        os.unlink(link)


def start(unit: str) -> None:
    reset(unit)
    if not enabled(unit):
        # Debian's unit for Tentacle's gateways has an alias that `enable` refuses.
        how = ("add-wants", "ceph-radosgw.target") if unit.startswith("ceph-radosgw@") else ("enable",)
        run("systemctl", "--no-reload", *how, unit)
    run("systemctl", "start", unit, timeout=300)


def restart(names: list[str]) -> None:
    run("systemctl", "reset-failed", *names)
    run("systemctl", "restart", *names, timeout=900)


def start_change(unit: str) -> list[Change]:
    return [] if running(unit) else [Change(unit, "stopped", "enabled and running", lambda: start(unit))]


def reload() -> None:
    run("systemctl", "daemon-reload")


def environment_file() -> str:
    """The file that Ceph's units take their environment from."""
    return "/etc/default/ceph" if os.path.exists("/etc/debian_version") else "/etc/sysconfig/ceph"
