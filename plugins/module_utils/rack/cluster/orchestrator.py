"""cephadm's orchestrator: asking it, and its way into the hosts."""

from __future__ import annotations

import errno
import json
import time
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from ..core import system
from ..core.converge import Change
from ..core.system import HostError
from ..daemons import conf
from ..daemons.conf import Sections
from . import options
from .connection import Cluster, CommandError

Spec = dict[str, Any]

_STORE = "mgr/cephadm/"
RECORD = "extra-conf"
_STRAY_TIMER = "stray_daemon_check_interval"
_REFRESH_SECONDS = 30
_refreshed: list[float] = []


def _stored(cluster: Cluster, prefix: str) -> dict[str, str]:
    """From the monitors, which answer while the manager is down."""
    return {key[len(_STORE) :]: text for key, text in cluster.json("config-key dump", key=_STORE + prefix).items()}


def specs(cluster: Cluster) -> dict[str, Spec]:
    entries = {key[len("spec.") :]: json.loads(text) for key, text in _stored(cluster, "spec.").items()}
    return {name: entry["spec"] for name, entry in entries.items() if not entry.get("deleted")}


def hosts(cluster: Cluster) -> dict[str, Any]:
    return dict(json.loads(_stored(cluster, "inventory").get("inventory", "{}")))


def ask(cluster: Cluster, prefix: str, data: str = "", **arguments: Any) -> str:
    """A manager that has just started refuses commands until it has loaded the module."""
    for _ in range(60):
        try:
            return cluster.text(prefix, data, "mgr", **arguments)
        except CommandError as error:
            if -error.status != errno.EOPNOTSUPP and "Module not found" not in str(error):
                raise
            time.sleep(2)
    return cluster.text(prefix, data, "mgr", **arguments)


def await_all(cluster: Cluster, lacking: Callable[[], list[str]], done: str, timeout: int) -> None:
    """The orchestrator does one thing at a time, so the wait goes on for as long as less is lacking."""

    def has_advanced() -> bool:
        if len(lacking()) < len(before):
            return True
        _check_module(cluster)
        return False

    while before := lacking():
        if not system.wait_until(has_advanced, timeout, interval=3):
            causes = _health_details(cluster, "CEPHADM")[:3]
            lines = [f"After {timeout} s cephadm has not {done} {', '.join(before)}."[:600], *causes]
            raise HostError("\n".join([*lines, "See `ceph log last cephadm`, and run again."]))


def _health_details(cluster: Cluster, prefix: str) -> list[str]:
    checks = cluster.json("health", detail="detail")["checks"]
    return [line["message"][:600] for code, one in checks.items() if code.startswith(prefix) for line in one["detail"]]


def _check_module(cluster: Cluster) -> None:
    """A module whose loop has crashed may still answer, but does nothing until the manager starts again."""
    for cause in _health_details(cluster, "MGR_MODULE_ERROR"):
        if cause.startswith("Module 'cephadm'"):
            advice = "Run `ceph mgr fail`, read and archive what `ceph crash ls-new` lists, and run again."
            raise HostError(f"{cause}\n{advice}")


def await_hosts(cluster: Cluster, names: Iterable[str], timeout: int) -> None:
    """Until it has listed a new host's daemons, the orchestrator fails every spec that names the host."""
    wanted = {name.lower() for name in names}
    members = [name for name in hosts(cluster) if name.lower() in wanted]

    def is_listed(name: str) -> bool:
        cache = json.loads(cluster.stored(f"{_STORE}host.{name}") or "{}")
        return bool(cache.get("last_daemon_update") or cache.get("daemons"))

    await_all(cluster, lambda: [name for name in members if not is_listed(name)], "listed the daemons of", timeout)


def refresh(cluster: Cluster, checks: dict[str, Any]) -> None:
    """The orchestrator looks at the daemons every ten minutes. Its warnings would outlast their cause by that long."""
    is_due = not _refreshed or time.monotonic() > _refreshed[0] + _REFRESH_SECONDS
    if is_due and {"CEPHADM_FAILED_DAEMON", "CEPHADM_STRAY_DAEMON", "CEPHADM_STRAY_HOST"} & set(checks):
        ask(cluster, "orch ps", refresh=True)
        _refreshed[:] = [time.monotonic()]


def refresh_drives(cluster: Cluster) -> None:
    """A spec of the site's own takes a new drive only once the orchestrator has seen it."""
    if any(spec["service_type"] == "osd" and not spec.get("unmanaged") for spec in specs(cluster).values()):
        ask(cluster, "orch ps", refresh=True)
        ask(cluster, "orch device ls", refresh=True)


def _extra_conf(cluster: Cluster) -> str:
    return json.loads(_stored(cluster, "extra_ceph_conf").get("extra_ceph_conf", "{}")).get("conf") or ""


def given_conf(cluster: Cluster, record: dict[str, Any]) -> Sections:
    """Those lines of the extra ceph.conf that are cephrack's."""
    ours = {who: names for who, names in record.get("names", {}).items() if names}
    found = conf.parse(options.hide_secrets(_extra_conf(cluster))) if ours else {}
    return {who: {name: found.get(who, {}).get(name, "") for name in names} for who, names in ours.items()}


def conf_changes(cluster: Cluster, wanted: Sections) -> list[Change]:
    """The orchestrator writes each daemon's ceph.conf anew now and then, and keeps only what it has been given here."""
    before = _extra_conf(cluster)
    ours = cluster.recall(RECORD).get("names", {})
    dropped = {who: [name for name in names if name not in wanted.get(who, {})] for who, names in ours.items()}
    after = conf.edit(before, wanted, dropped)

    def apply() -> None:
        both = {who: sorted({*ours.get(who, []), *wanted.get(who, {})}) for who in {**ours, **wanted}}
        cluster.remember(RECORD, {"format": 1, "names": both})
        ask(cluster, "cephadm set-extra-ceph-conf", after)
        cluster.remember(RECORD, {"format": 1, "names": {who: sorted(names) for who, names in wanted.items()}})

    shown = (options.hide_secrets(before) or None, options.hide_secrets(after))
    return [] if after == before else [Change("cephadm's extra ceph.conf", *shown, apply)]


def keep_in_conf(cluster: Cluster, lines: Sections) -> None:
    """Lines for every daemon's ceph.conf that are the site's, and that cephrack will never take away."""
    ask(cluster, "cephadm set-extra-ceph-conf", conf.edit(_extra_conf(cluster), lines, {}) or "\n")


def public_key(cluster: Cluster) -> str:
    return _stored(cluster, "ssh_identity_pub").get("ssh_identity_pub", "").strip()


def ssh_user(cluster: Cluster) -> str:
    return _stored(cluster, "ssh_user").get("ssh_user", "root")


def access_changes(cluster: Cluster, user: str, networks: dict[str, str]) -> list[Change]:
    """An orchestrator that has hosts keeps the login that works for them."""
    changes = []
    if not hosts(cluster) and not public_key(cluster):
        changes.append(Change("cephadm's SSH key", None, "generated", partial(ask, cluster, "cephadm generate-key")))
    # Newer releases take a user only once they have a key.
    if not hosts(cluster) and user != ssh_user(cluster):
        changes.append(Change("cephadm's SSH user", None, user, partial(ask, cluster, "cephadm set-user", user=user)))
    if not hosts(cluster) and _has_stray_timer(cluster):
        put = partial(options.put, cluster, "mgr", _STORE + _STRAY_TIMER, "60")
        changes.append(Change(f"mgr/{_STORE}{_STRAY_TIMER}", None, "60", put))
    found = options.read(cluster).get("global", {})
    for name, value in networks.items():
        if found.get(name, "").replace(" ", "") != value:
            put = partial(options.put, cluster, "global", name, value)
            changes.append(Change(f"global/{name}", found.get(name), value, put))
    return changes


def _has_stray_timer(cluster: Cluster) -> bool:
    """Tentacle looks for strays twice an hour. Its warning of the time before it had hosts would stand that long."""
    modules = cluster.json("mgr dump")["available_modules"]
    return any(_STRAY_TIMER in module["module_options"] for module in modules if module["name"] == "cephadm")


def host_changes(cluster: Cluster, wanted: dict[str, str]) -> list[Change]:
    def add(name: str, address: str) -> None:
        try:
            ask(cluster, "orch host add", hostname=name, addr=address)
        except CommandError as error:
            cause = next((line for line in str(error).splitlines() if line.strip()), "")
            advice = f"cephadm must be able to log in there as {ssh_user(cluster)}; see cephrack_cephadm_user."
            raise HostError(f"{cause}\n{advice}") from None

    # Newer releases keep the names in small letters.
    known = {name.lower() for name in hosts(cluster)}
    return [
        Change(f"cephadm's host {name}", None, address, partial(add, name, address))
        for name, address in wanted.items()
        if name.lower() not in known
    ]
