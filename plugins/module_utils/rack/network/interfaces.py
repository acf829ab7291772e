"""The host's network against what is wanted, and the commands that go from one set of files to another."""

from __future__ import annotations

import glob
import json
import os
import re
from dataclasses import dataclass
from functools import partial
from shlex import join, quote
from typing import Any

from ..core import system, units
from ..core.converge import Change, Work
from ..core.system import HostError
from ..daemons import pending_restarts
from ..inputs import Interface
from . import links, listening, netfiles, rollback_timer
from .links import Link
from .netfiles import Expanded

_RECORD = f"{system.STATE_DIR}/network.json"
# The addresses of the daemons, without which a change is not confirmed.
_BOUND = "/run/cephrack-bound"


@dataclass
class Setup:
    backend: str | None
    # In the order to bring them up.
    names: list[str]
    virtual: list[str]
    # Each physical link's MTU from before cephrack set it.
    original_mtu: dict[str, int]
    files: dict[str, str]

    def with_record(self) -> dict[str, str]:
        record = {key: value for key, value in vars(self).items() if key != "files"}
        return {**self.files, _RECORD: json.dumps(record)} if self.names else self.files


def compare(wanted: list[Interface], backend: str, seconds: int, disturb: bool) -> Work:
    interfaces, live = netfiles.expand(wanted), {link["name"]: link for link in links.read()}
    old = _present()
    new = _wanted(interfaces, _detect(old) if backend == "auto" else backend, old, live)
    changes = [
        Change(path, old.files.get(path), new.files.get(path), lambda: None)
        for path in {**old.files, **new.files}
        if old.files.get(path) != new.files.get(path)
    ]
    if rollback_timer.is_open():
        if changes:
            raise HostError("An earlier network change is still on trial here. Run again once it has rolled back.")
        return Work([Change("network", "on trial", "confirmed", lambda: None)], result={"on_trial": True})
    changes = changes or [Change(*difference, lambda: None) for difference in differences(interfaces, live)]
    work = Work(changes, result={"on_trial": bool(changes)})
    work.finish = partial(_begin, old, new, live, seconds, disturb)
    return work


def confirm(wanted: list[Interface], only_inspect: bool = False) -> list[str]:
    """Say how the links are not as wanted. If they are, end the trial, unless `only_inspect` is set."""
    with rollback_timer.held():
        live = links.read()
        found = differences(netfiles.expand(wanted), {link["name"]: link for link in live})
        present = {address for link in live for address in link["addresses"]}
        found += [
            (f"{one}, where Ceph listens,", "gone", "there")
            for one in system.read_value(_BOUND).split()
            if one not in present
        ]
        waiting = [f"{subject} is {before}, not {after}" for subject, before, after in found]
        if not rollback_timer.is_made():
            return waiting or ["its commands have not finished"]
        if not waiting and not only_inspect:
            rollback_timer.confirm()
        return waiting


def differences(interfaces: list[Expanded], live: dict[str, Link]) -> list[tuple[str, str, str]]:
    found = []
    for entry in interfaces:
        name, link = entry["name"], live.get(entry["name"])
        if not link:
            found.append((name, "missing", "there"))
            continue
        pairs: dict[str, tuple[Any, Any]] = {key: (link[key], entry[key]) for key in ("mtu", "master", "vlan", "link")}
        pairs.update({key: (link["bond_options"].get(key), value) for key, value in entry["bond_options"].items()})
        found += [
            (f"{name} {key}", str(now), str(then)) for key, (now, then) in pairs.items() if then not in (None, now)
        ]
        absent = [address for address in entry["addresses"] if address not in link["prefixes"]]
        found += [(f"{name} address", ", ".join(link["prefixes"]) or "none", address) for address in absent]
    return found


def _present() -> Setup:
    record = {"backend": None, "names": [], "virtual": [], "original_mtu": {}, **system.load_state("network")}
    paths = (path for pattern in netfiles.PATTERNS.values() for path in sorted(glob.glob(pattern)))
    return Setup(**record, files={path: system.read(path) or "" for path in paths})


def _detect(old: Setup) -> str:
    if old.backend:
        return old.backend
    if system.installed("netplan") and glob.glob("/etc/netplan/*.yaml"):
        return "netplan"
    return "networkmanager" if units.active("NetworkManager.service") else "networkd"


def _wanted(interfaces: list[Expanded], backend: str, old: Setup, live: dict[str, Link]) -> Setup:
    names = [entry["name"] for entry in interfaces]
    virtual = [entry["name"] for entry in interfaces if netfiles.is_virtual(entry)]
    program = {"networkd": "networkctl", "netplan": "netplan", "networkmanager": "nmcli"}[backend]
    if names and not system.installed(program):
        raise HostError(f"The network is to be set up with {backend}, but {program} is not installed.")
    if missing := [name for name in names if name not in (*virtual, *live)]:
        raise HostError(f"This host has no link {', '.join(missing)}. It has {', '.join(live)}.")
    stanzas = ["/etc/network/interfaces", *glob.glob("/etc/network/interfaces.d/*")]
    for path in stanzas if system.installed("ifup") else []:
        if taken := set(re.findall(r"(?m)^\s*iface\s+(\S+)", system.read(path) or "")) & set(names):
            raise HostError(f"ifupdown sets up {', '.join(sorted(taken))} already. Take that out of {path} first.")
    mtus = {name: old.original_mtu.get(name) or int(live[name]["mtu"]) for name in names if name not in virtual}
    return Setup(backend if names else None, names, virtual, mtus, netfiles.render(backend, interfaces))


def _begin(old: Setup, new: Setup, live: dict[str, Link], seconds: int, disturb: bool) -> None:
    if pending_restarts.runs() and not disturb:
        raise HostError(
            "Changing the network cuts this host's Ceph daemons off for a while. Nothing was changed. Run again with "
            "-e cephrack_confirm_outage=true, and with --limit for one host at a time."
        )
    rescue = _rescue([link for name, link in live.items() if name in new.original_mtu and link["prefixes"]])
    present = {address for link in live.values() for address in link["addresses"]}
    system.write(_BOUND, " ".join(sorted(present & {address for _, address, _ in listening.read()})))
    rollback_timer.begin(_switch(old, new), [*_switch(new, old), *rescue], seconds)


def _switch(old: Setup, new: Setup) -> list[str]:
    lines = [join(["rm", "-f", path]) for path in old.with_record()]
    for path, text in new.with_record().items():
        mode = "644" if path.endswith((".network", ".netdev")) else "600"
        lines.append(f"mkdir -p {os.path.dirname(path)}; printf %s {quote(text)} | install -m {mode} /dev/stdin {path}")
    lines += ["netplan generate"] if new.backend == "netplan" else []
    # None of the three changes the options of a bond or VLAN that exists.
    for name in reversed(list(dict.fromkeys([*old.virtual, *new.virtual]))):
        lines.append(f"[ ! -e /sys/class/net/{name} ] || ip link delete dev {name}")
    physical = {**new.original_mtu, **old.original_mtu}
    for name, mtu in physical.items():
        lines.append(f"ip address flush dev {name} scope global; ip link set dev {name} mtu {mtu}")
    for backend in dict.fromkeys(filter(None, (old.backend, new.backend))):
        if backend == "netplan":
            lines.append("netplan apply")
        elif backend == "networkd":
            lines += ["systemctl --quiet enable --now systemd-networkd", "networkctl reload"]
            lines.append(join(["networkctl", "reconfigure", *physical]))
        else:
            ours = new.names if new.backend == backend else []
            lines.append("nmcli connection reload")
            lines += [f"nmcli --wait 0 connection up cephrack-{name} > /dev/null" for name in ours]
    return lines


def _rescue(addressed: list[Link]) -> list[str]:
    """For addresses and routes that no file brings back, because they were set by hand or by something else."""
    lines = []
    for link in addressed:
        name = link["name"]
        listings = (system.run("ip", "-json", family, "route", "show", "dev", name) for family in ("-4", "-6"))
        routes = [route for text in listings for route in json.loads(text or "[]") if "gateway" in route]
        commands = [f"ip link set dev {name} up", *(f"ip address replace {one} dev {name}" for one in link["prefixes"])]
        commands += [join(["ip", "route", "replace", one["dst"], "via", one["gateway"], "dev", name]) for one in routes]
        is_back = f'[ -n "$(ip -oneline address show dev {name} scope global)" ]'
        lines.append(f"for try in $(seq 15); do {is_back} || sleep 1; done; {is_back} || {{ {'; '.join(commands)}; }}")
    return lines
