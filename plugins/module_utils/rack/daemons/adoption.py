"""Handing this host's daemons to cephadm, and proving that they run with the values that they had.

A daemon's values are recorded before it is touched, and the record goes once they have been found again. So a daemon
with a record that does not run in the old way is one that an interrupted run left half way.
"""

from __future__ import annotations

import configparser
import contextlib
import glob
import os
import shutil
from collections.abc import Collection
from functools import partial
from typing import Any

from ..cluster import options
from ..core import system, units
from ..core.converge import Change, Work
from ..core.system import HostError
from . import admin_socket, census, cephadm, conf, packaged

_STATE = "adoption"
_FORMER_CONF = f"{conf.FILE}.before-cephadm"
_PATIENCE_SECONDS = 180
_OLD = packaged.Packaged()
# What ceph-ansible writes for its containers, and cephrack for packages.
_OLD_UNITS = ("/etc/systemd/system/ceph-{}@.service", "/etc/systemd/system/ceph-{}@*.service.d/cephrack*.conf")


def _values(path: str) -> dict[str, Any]:
    """All running values, the names of those that something has set, and of those the injected ones."""
    sources = census.sources(path)
    injected = [name for name, own in sources.items() if "override" in own]
    return {"values": admin_socket.ask(path, "config show") or {}, "set": list(sources), "injected": injected}


def remember() -> list[Change]:
    before = system.load_state(_STATE)
    asked = [daemon for daemon in census.running(_OLD) if not (daemon in before and _has_successor(daemon))]
    now = {daemon: _values(census.socket_of(_OLD, daemon)) for daemon in asked}
    if silent := [daemon for daemon, one in now.items() if not one["values"]]:
        raise HostError(f"{', '.join(silent)} gave no answer on an admin socket in /run/ceph, and cannot be compared.")
    save = partial(system.save_state, _STATE, {**before, **now})
    is_new = any(before.get(daemon) != one for daemon, one in now.items())
    return _conf_changes() + [Change(", ".join(now), "outside cephadm", "to be adopted", save)] * is_new


def _has_successor(daemon: str) -> bool:
    """The monitors drop an active metadata server for cephadm's new one. It then starts again and reads ceph.conf anew,
    so only its first record has the values that the new one was given.
    """
    host = cephadm.find()
    return daemon.startswith("mds.") and host is not None and any(one.startswith("mds.") for one in host.stored())


def _conf_changes() -> list[Change]:
    """cephadm reads the host's ceph.conf with Python's parser, which fails on much that Ceph takes."""
    text, parser = system.read(conf.FILE) or "", configparser.ConfigParser()
    with contextlib.suppress(configparser.Error):
        parser.read_string(text)
        if parser.get("global", "fsid", fallback=None) == conf.own_fsid():
            return []

    def rewrite() -> None:
        shutil.copy2(conf.FILE, _FORMER_CONF)
        sections = conf.parse(text)
        sections["global"] = {**sections.pop("", {}), **sections.get("global", {})}
        system.replace(conf.FILE, conf.edit("", sections, {}))

    return [Change(conf.FILE, "as cephadm cannot read it", f"the same settings; it is kept as {_FORMER_CONF}", rewrite)]


def waiting(kinds: list[str]) -> dict[str, Any]:
    recorded, running = system.load_state(_STATE), census.running(_OLD)
    own = [daemon for daemon in sorted({*recorded, *running}) if daemon.partition(".")[0] in kinds]
    stranded = [daemon for daemon in own if daemon not in running]
    return {"daemons": [daemon for daemon in own if daemon in running], "stranded": stranded, "reboot": False}


def value_in_file(daemon: str, name: str) -> str:
    return census.sources(census.socket_of(_OLD, daemon))[name]["file"]


def adopt(host: cephadm.Cephadm, daemon: str, own_conf: str) -> None:
    """cephadm starts only a daemon that it has stopped. This one starts later, with `own_conf` as its file."""
    old, new = _OLD.folder(daemon), host.folder(daemon)
    stop(daemon)
    if not units.enabled(host.unit(daemon)):
        if all(os.path.isdir(f"{folder}/store.db") for folder in (old, new)):
            message = f"An interrupted adoption left a store.db both in {old} and in {new}."
            raise HostError(f"{message} Move the one that is not whole away, and run again.")
        os.makedirs(old, exist_ok=True)
        image = system.load_state(cephadm.STATE)["image"]
        how = ("--style=legacy", f"--name={daemon}", "--skip-pull", "--skip-firewalld")
        try:
            host.run("--image", image, "adopt", *how)
        except HostError:
            # Until cephadm has moved its files, it can serve as before.
            if not os.path.isdir(new):
                units.start(_OLD.unit(daemon))
            raise
    system.replace(host.conf(daemon), own_conf)
    units.start(host.unit(daemon))
    host.match_keyring(daemon)


def stop(daemon: str) -> None:
    units.stop(_OLD.unit(daemon))
    units.reset(_OLD.unit(daemon))


def retire(daemon: str) -> None:
    """A metadata server or a gateway keeps nothing in its folder but its key."""
    stop(daemon)
    system.remove(_OLD.folder(daemon))


def prove(host: cephadm.Cephadm, daemons: list[str], exempt: Collection[str], strict: bool) -> Work:
    """Values that were injected are injected again. `exempt` are the options that are cephadm's to set."""
    record, work = system.load_state(_STATE), Work()
    for daemon in (daemon for daemon in daemons if daemon in record):
        found: list[str] = []

        def agrees(daemon: str = daemon, found: list[str] = found) -> bool:
            found[:] = _differences(host, daemon, record[daemon], exempt)
            return not found

        if not system.wait_until(agrees, _PATIENCE_SECONDS, interval=2) and strict:
            advice = "Set them with `ceph config set` and run again, or add values-differ to cephrack_accept."
            raise HostError("\n".join([f"Under cephadm, {daemon} does not run as before:", *found, advice]))
        work.warnings += found
    left = {daemon: one for daemon, one in record.items() if daemon not in daemons}
    if left != record:
        save = partial(system.save_state, _STATE, left)
        work.changes.append(Change(", ".join(daemons), "to be compared", "as before", save))
    return work


def _differences(host: cephadm.Cephadm, daemon: str, before: dict[str, Any], exempt: Collection[str]) -> list[str]:
    kin = (one for one in host.stored() if one.partition(".")[0] == daemon.partition(".")[0])
    successor = daemon if daemon in host.stored() else next(kin, daemon)
    path = census.socket_of(host, successor)
    now = _values(path)
    if not now["values"]:
        return [f"{successor} does not answer."]
    pairs = {
        name: (before["values"][name], now["values"][name])
        for name in sorted({*before["set"], *now["set"]} & before["values"].keys() & now["values"].keys())
        # Ceph puts the daemon's own name into some paths.
        if name not in exempt and (successor == daemon or daemon not in before["values"][name])
    }
    differing = {name: pair for name, pair in pairs.items() if not options.same(*pair)}
    for name in differing.keys() & set(before["injected"]):
        admin_socket.ask(path, "config set", var=name, val=[differing[name][0]])
    return [
        f"{name} differs." if options.is_secret(name) else f"{name} was {was}, and is {value}."
        for name, (was, value) in differing.items()
    ]


def leftovers() -> list[Change]:
    """Ceph's packages stay, since removing them may take /etc/ceph and the user ceph along."""
    kinds = ("mon", "mgr", "osd", "mds", "radosgw")
    files = [path for kind in kinds for pattern in _OLD_UNITS for path in glob.glob(pattern.format(kind))]
    collectors = units.active("ceph-crash.service", "ceph-crash@*.service")

    def clear() -> None:
        for unit in collectors:
            units.stop(unit)
        for path in files:
            os.unlink(path)
        units.reload()

    return [Change("the old units", "\n".join([*collectors, *files]), None, clear)] if files or collectors else []
