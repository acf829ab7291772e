"""The module cephrack_ceph_conf."""

from __future__ import annotations

import os
from functools import partial
from typing import Any, TypedDict

from ..cluster import options
from ..core import system
from ..core.converge import Change, Work
from ..daemons import admin_socket, conf, pending_restarts, runtime

ARGUMENTS = {
    "present": {"type": "dict", "required": True},
    "absent": {"type": "dict", "default": {}},
    "options": {"type": "dict", "default": {}},
}


class Params(TypedDict):
    present: dict[str, dict[str, Any]]
    absent: dict[str, list[str]]
    options: dict[str, list[str]]


def compare(params: Params, check_mode: bool) -> Work:
    found, absent = conf.parse(system.read(conf.FILE) or ""), params["absent"]
    present = {section: options.as_text(values) for section, values in params["present"].items()}
    own, wanted = (sections.get("global", {}).get("fsid") for sections in (found, present))
    if own and wanted and own != wanted:
        raise system.HostError(f"{conf.FILE} belongs to cluster {own}, not to {wanted}. It was left as it is.")
    # The monitors' order is their rank, which follows from who joined first.
    before, now = (sections.get("global", {}).get("mon_host", "") for sections in (found, present))
    if now and sorted(before.split(",")) == sorted(now.split(",")):
        present["global"]["mon_host"] = before
    record, kept = system.load_state("conf"), {}
    for section, name in ((heading, name) for heading, names in present.items() for name in names):
        key, was = f"{section}/{name}", found.get(section, {}).get(name)
        if name in params["options"] and (key in record or was != present[section][name]):
            kept[key] = record[key] = {"was": record.get(key, {"was": was})["was"], "kinds": params["options"][name]}
    for key in set(record) - set(kept):
        section, name = key.rsplit("/", 1)
        if record[key]["was"] is None:
            absent.setdefault(section, []).append(name)
        else:
            present.setdefault(section, {})[name] = record[key]["was"]
    # A daemon in a container has a file of its own, in which the addresses are cephadm's to keep.
    names, host = {*params["options"], *(key.rsplit("/", 1)[1] for key in record)}, runtime.here()
    tuning = {who: {name: value for name, value in values.items() if name in names} for who, values in present.items()}
    files = {**{path: tuning for path in map(host.conf, host.stored()) if os.path.exists(path)}, conf.FILE: present}
    work = Work(finish=partial(system.save_state, "conf", kept))
    for path, sections in files.items():
        text = system.read(path) or ""
        if (after := conf.edit(text, sections, absent)) != text:
            shown = (options.hide_secrets(text) or None, options.hide_secrets(after))
            work.changes.append(Change(path, *shown, partial(_write, path, text, after, record), path))
    return work


def _has_it(daemon: str, name: str, before: str | None, after: str | None) -> bool:
    """A new line may only repeat the default, or what the daemon has from the database."""
    socket = admin_socket.sockets(daemon.partition(".")[0]).get(daemon)
    if before is not None or not socket:
        return False
    is_injected = "override" in (admin_socket.ask(socket, "config diff") or {}).get("diff", {}).get(name, {})
    return not is_injected and options.same((admin_socket.ask(socket, "config get", var=name) or {}).get(name), after)


def _write(path: str, before: str, after: str, record: dict[str, Any]) -> None:
    old, new, host = conf.parse(before), conf.parse(after), runtime.here()
    for key, entry in record.items():
        section, name = key.rsplit("/", 1)
        if old.get(section, {}).get(name) != new.get(section, {}).get(name):
            readers = (
                one
                for one in pending_restarts.runs()
                if (kind := one.partition(".")[0]) in entry["kinds"]
                and section in ("global", kind, one)
                and host.conf(one) == path
                and not _has_it(one, name, old.get(section, {}).get(name), new.get(section, {}).get(name))
            )
            pending_restarts.mark(readers, name)
    system.save_state("conf", record)
    system.replace(path, after)
