"""Creating and starting OSDs with ceph-volume, and clearing away those whose creation was interrupted."""

from __future__ import annotations

import os
import shlex
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, Literal

from ..cluster.connection import Cluster
from ..core import system, units
from ..core.converge import Change, Work
from ..core.system import HostError
from ..inputs import Osd
from ..storage import bluestore, drives
from . import zap
from .conf import BOOTSTRAP_OSD_KEYRING
from .packaged import Packaged
from .runtime import Runtime

_Part = Literal["data", "db", "wal"]
_PARTS: dict[_Part, str] = {"data": "--data", "db": "--block.db", "wal": "--block.wal"}
_LOOP_DEVICES = {"CEPH_VOLUME_ALLOW_LOOP_DEVICES": "1"}
_FIRST_START_SECONDS = 60


def never_up(osd: dict[str, Any]) -> bool:
    """An OSD that has never been up has never been given data. One that reuses an id never counts."""
    return "new" in osd["state"] and not osd["up_from"]


def compare(wanted: list[Osd], fsid: str, create: bool, check_mode: bool, host: Runtime | None = None) -> Work:
    host, places = host or Packaged(), _places(wanted)
    running = units.running(host.units)
    used = any(place["osd"] for parts in places for place in parts.values())
    cluster = Cluster("client.bootstrap-osd", BOOTSTRAP_OSD_KEYRING) if used else None
    known = _known(cluster, host, running) if cluster else {}
    work, fresh = Work(), []
    for entry, parts in zip(wanted, places):
        osd = _occupant(entry, parts, fsid, known, check_mode)
        if osd and cluster and never_up(osd):
            discard = partial(_discard, host, cluster, osd, list(parts.values()))
            work.changes.append(Change(entry["data"], f"osd.{osd['osd']}, which never started", None, discard))
        elif osd:
            if host.unit(f"osd.{osd['osd']}") not in running:
                start = partial(_activate, host, parts["data"], str(osd["osd"]), osd["uuid"])
                work.changes.append(Change(f"osd.{osd['osd']}", "stopped", "running", start))
            continue
        if create or entry["id"] is not None:
            fresh.append((entry, parts))
            description = "OSD" + "".join(f", {part} on {entry[part]}" for part in ("db", "wal") if entry[part])
            work.changes.append(Change(entry["data"], None, description, lambda: None))
    work.finish = partial(_create_all, host, fresh)
    return work


def _known(cluster: Cluster, host: Runtime, running: Collection[str]) -> dict[str, Any]:
    """The cluster's OSDs by their UUID, after those that are starting here for the first time have had time to."""
    found: dict[str, Any] = {}

    def have_started() -> bool:
        found.clear()
        found.update({osd["uuid"]: osd for osd in cluster.json("osd dump")["osds"]})
        return not any(never_up(osd) and host.unit(f"osd.{osd['osd']}") in running for osd in found.values())

    system.wait_until(have_started, _FIRST_START_SECONDS, interval=1)
    return found


def _places(wanted: list[Osd]) -> list[dict[_Part, Any]]:
    """For each OSD, what its volumes or raw devices hold now."""
    found = drives.read()
    volumes = {
        f"{drive['group']['name']}/{volume['name']}": {**volume, "volume": f"{drive['group']['name']}/{volume['name']}"}
        for drive in found
        for volume in (drive["group"]["volumes"] if drive["group"] else [])
    }

    def place(entry: Osd, name: str) -> dict[str, Any]:
        if entry["raw"]:
            return drives.find(found, name)
        return volumes.get(name, {"osd": None, "missing": True})

    return [{part: place(entry, name) for part in _PARTS if (name := entry[part])} for entry in wanted]


def _occupant(
    entry: Osd, parts: dict[_Part, Any], fsid: str, known: dict[str, Any], check_mode: bool
) -> dict[str, Any] | None:
    """The cluster's OSD that these places belong to, or None if they are empty. Anything else is refused."""
    marks = [place["osd"] for place in parts.values() if place["osd"]]
    if not marks:
        for part, place in parts.items():
            if place.get("missing") and not check_mode:
                raise HostError(f"The logical volume {entry[part]} does not exist.")
            if held := place.get("system") or place.get("holder") or ", ".join(place.get("contents", [])):
                raise HostError(f"{entry[part]} is not empty ({held}). No OSD was made on this host.")
        return None
    osd: dict[str, Any] | None = known.get(marks[0]["uuid"])
    if not osd or any(mark["uuid"] != osd["uuid"] or mark["fsid"] not in (fsid, "") for mark in marks):
        raise HostError(f"{entry['data']} belongs to an OSD that this cluster does not have. It was left as it is.")
    if not parts["data"]["osd"] and not never_up(osd):
        raise HostError(f"{entry['data']} is empty, but its DB or WAL belongs to osd.{osd['osd']}. Remove that first.")
    return osd


def _discard(host: Runtime, cluster: Cluster, osd: dict[str, Any], places: list[dict[str, Any]]) -> None:
    number = osd["osd"]
    units.stop(host.unit(f"osd.{number}"))
    if not all(never_up(now) for now in cluster.json("osd dump")["osds"] if now["osd"] == number):
        units.start(host.unit(f"osd.{number}"))
        raise HostError(f"osd.{number} came up just now, and was kept. Run again.")
    host.forget_osd(str(number))
    for place in (place for place in places if place["osd"]):
        zap.empty(place)
    cluster.text("osd purge-new", id=number, yes_i_really_mean_it=True)


def _create_all(host: Runtime, fresh: list[tuple[Osd, dict[_Part, Any]]]) -> None:
    with ThreadPoolExecutor(max_workers=min(os.cpu_count() or 1, 8)) as pool:
        for future in [pool.submit(_create, host, entry, parts) for entry, parts in fresh]:
            future.result()
    if fresh:
        units.reload()


def _create(host: Runtime, entry: Osd, parts: dict[_Part, Any]) -> None:
    arguments = [word for part, place in parts.items() for word in (_PARTS[part], place.get("volume", place["path"]))]
    arguments += ["--crush-device-class", entry["device_class"]] if entry["device_class"] else []
    arguments += ["--osd-id", str(entry["id"])] if entry["id"] is not None else []
    if not entry["raw"]:
        arguments += ["--dmcrypt"] if entry["encrypted"] else []
        host.create_osd(arguments)
        return
    system.run("ceph-volume", "raw", "prepare", "--bluestore", "--no-tmpfs", *arguments, timeout=900, env=_LOOP_DEVICES)
    label = bluestore.read_label(parts["data"]["path"]) or {}
    _activate(host, parts["data"], label["id"], label["uuid"])


def _activate(host: Runtime, place: dict[str, Any], number: str, uuid: str) -> None:
    if "volume" in place:
        host.start_osd(number, uuid)
        return
    unit = host.unit(f"osd.{number}")
    # Nothing activates a raw OSD at boot, so its unit points the data directory at the device and lets Ceph open it.
    path = next((name for name in place["names"] if name.startswith("/dev/disk/by-id/")), place["path"])
    link, device = f"/var/lib/ceph/osd/ceph-{number}/block", shlex.quote(path).replace("%", "%%")
    commands = f"ExecStartPre=+/bin/ln -snf {device} {link}\nExecStartPre=+/bin/chown ceph:ceph {device}\n"
    system.write(f"/etc/systemd/system/{unit}.d/cephrack-raw.conf", f"# Written by cephrack.\n[Service]\n{commands}")
    units.reload()
    units.start(unit)
