"""Stops a run that would change a running cluster only because cephrack 0.1 read its inventory in another way."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from cephrack.errors import CephrackError
from cephrack.findings import Findings, some_of
from cephrack.inventory import min_version
from cephrack.inventory.layers import Rank
from cephrack.inventory.loader import Reader
from cephrack.inventory.model import Host
from cephrack.inventory.settings import is_read
from cephrack.inventory.sources import Source
from cephrack.options.names import is_secret
from cephrack.paths import cache_dir
from cephrack.planning.model.document import HostPlan, Osd, Plan
from cephrack.planning.model.probes import Cluster, Live
from cephrack.run import store

# What follows from other fields, only explains them, or is compared with what the probes found.
_NOT_OF_HOST = {"origins", "options", "conf_options", "memory", "osd_memory_target", "paths", "network_pending"}
_NOT_OF_HOST |= {"osds", "layout", "todo", "queues", "keys", "pins_new_osds", "drives", "classes", "starts", "keyrings"}
_NOT_OF_PLAN = {"origins", "variable_origins", "findings", "accept", "ceph_config", "at_start", "raw_bytes", "hardware"}
_NOT_OF_PLAN |= {"hosts", "database", "pools", "platform", "measuring", "upstream_dir", "wire_now", "accept_by_host"}
_NOT_OF_PLAN |= {"pools_may_change", "capacity", "other_pools", "services", "hardware_by_class", "ports", "firmware"}
_NOT_OF_POOL = {"name", "pg_formula", "usable_bytes", "implied", "optimized"}
_SHOWN = {"sysctl", "tuning", "firewall", "request", "wire", "engine", "mode", "release", "address", "copy_admin_key"}
_LINES = 12

# What differs, how it was read, and how it is read now.
Difference = tuple[str, str, str]


def review(plan: Plan, reader: Reader, live: Live, plan_for: Callable[[list[Host]], Plan], check_mode: bool) -> None:
    """Adds a finding to the plan. Where both readings have the same sources, no second plan is made."""
    if store.load("cluster", "reading_settled") or _record(plan).exists() or not (hosts := reader.former_hosts()):
        return
    if not any(probe.ceph.fsid or probe.ceph.monitor for probe in live.probes.values()):
        if not plan.errors:
            _settle(plan, check_mode)
        return
    try:
        found = differences(plan_for(hosts), plan, live.probes[plan.admin].ceph.cluster if plan.admin else None)
    except CephrackError:
        found = {("the run", "stops", "goes on"): []}
    moved = _moved_variables(reader, list(plan.hosts))
    for (name, before, after), names in moved.items():
        is_passed_on = plan.traits.reads_other_variables and not is_read(name)
        if is_passed_on and (own := [one for one in names if _builds(plan, one)]):
            found[f"{name} for ceph-ansible", before, after] = own
    if found:
        findings = Findings()
        findings.error(
            "reading-changed",
            "Variables are now read in Ansible's order, and this run would change the cluster where cephrack 0.1 "
            f"would not.\n  What would change:\n{_table(found)}\n  Where the values come from:\n{_table(moved)}\n"
            "  To keep the cluster as it is, remove or move those variables, or mark a profile with cephrack_profile.",
        )
        plan.findings = [*findings.listed(plan.accept), *plan.findings]
    # A run that plans again has begun to change things, and must not stop halfway.
    store.save("cluster", "reading_settled", not plan.errors)


def _record(plan: Plan) -> Path:
    return cache_dir() / "readings" / str(plan.fsid)


def _settle(plan: Plan, check_mode: bool) -> None:
    """A cluster that is built now never had the former reading. Without the record, a later run only asks again."""
    store.save("cluster", "reading_settled", True)
    if not check_mode:
        with suppress(OSError):
            _record(plan).parent.mkdir(parents=True, exist_ok=True)
            _record(plan).touch()


def _builds(plan: Plan, name: str) -> bool:
    return bool(plan.hosts[name].todo.install) or "create" in plan.hosts[name].todo.daemons.values()


def _table(rows: Mapping[Difference, list[str]]) -> str:
    lines = [
        f"    {what}{' on ' + some_of(hosts) if hosts else ''}: formerly {before}; now {after}"
        for (what, before, after), hosts in rows.items()
    ]
    return "\n".join([*lines[:_LINES], *([f"    and {len(lines) - _LINES} more"] if lines[_LINES:] else [])])


def _moved_variables(reader: Reader, hosts: list[str]) -> dict[Difference, list[str]]:
    """By origin only, since a value may be a secret."""

    def origins(sources: list[Source]) -> dict[str, str]:
        return {
            str(name): source.origin + " as a profile" * (source.rank is Rank.PROFILE)
            for source in sources
            for name in source.variables
            if not source.benchmark_only
            and name != min_version.NAME
            and (is_read(str(name)) or not (source.quiet or str(name).startswith("ansible_")))
        }

    moved: dict[Difference, list[str]] = {}
    for host in hosts:
        before, after = origins(reader.sources(host, former=True)), origins(reader.sources(host))
        for name in before | after:
            one, other = before.get(name, "not set"), after.get(name, "not set")
            if one != other and (is_read(name) or one != f"{other} as a profile"):
                moved.setdefault((name, one, other), []).append(host)
    # A file that has only lost its place among the profiles says least.
    return dict(sorted(moved.items(), key=lambda item: item[0][1].startswith(item[0][2])))


def differences(former: Plan, plan: Plan, cluster: Cluster | None) -> dict[Difference, list[str]]:
    """What `plan` would do and `former` would not. A setting that no probe reports counts whenever they differ."""
    found: dict[Difference, list[str]] = {}
    if codes := sorted({one.code for one in former.errors} - {one.code for one in plan.errors}):
        found["the run", f"stops for {some_of(codes)}", "goes on"] = []
    for name, host in plan.hosts.items():
        for difference in _of_host(former.hosts[name], host):
            found.setdefault(difference, []).append(name)
    cluster = cluster or Cluster(monitors={})
    ignored = _NOT_OF_PLAN | (set() if plan.wire_restart else {"wire", "wire_restart"}) | {"mode", "request"}
    shared = (*_options(former, plan, cluster), *_pools(former, plan, cluster), *_fields(former, plan, ignored))
    earlier, now = (replace(one.services, client_pools=[], client_lacks_key=False) for one in (former, plan))
    if earlier != now:
        found["the clients' keys, file systems or S3", "one setting", "another"] = []
    return found | {difference: [] for difference in (*shared, *_entries("cephrack", former.request, plan.request))}


def _text(value: Any) -> str:
    return "not set" if value is None else str(value)


def _entries(name: str, before: Mapping[str, Any], after: Mapping[str, Any]) -> Iterator[Difference]:
    for key in {**before, **after}:
        if before.get(key) != after.get(key):
            yield f"{name} {key}", _text(before.get(key)), _text(after.get(key))


def _fields(former: Any, present: Any, ignored: set[str]) -> Iterator[Difference]:
    for name in (item.name for item in fields(present) if item.name not in ignored):
        before, after = getattr(former, name), getattr(present, name)
        if before == after:
            continue
        if name not in _SHOWN:
            yield name.replace("_", " "), "one setting", "another"
        elif isinstance(after, dict):
            yield from _entries(name, before, after)
        else:
            yield name, _text(before), _text(after)


def _new_osds(host: HostPlan) -> list[Osd]:
    return [osd for osd in host.osds if osd.id is None]


def _summary(osds: list[Osd]) -> str:
    data = some_of(dict.fromkeys(osd.data_device for osd in osds))
    fast = some_of(dict.fromkeys(drive for osd in osds for drive in (osd.db_device, osd.wal_device) if drive))
    classes = some_of({osd.device_class: None for osd in osds if osd.device_class})
    notes = [f"{len(osds)} on {data}", fast and f"DB or WAL on {fast}", classes and f"class {classes}"]
    notes += ["encrypted"] if any(osd.encrypted for osd in osds) else []
    return ", ".join(filter(None, notes)) if osds else "none"


def _of_host(former: HostPlan, host: HostPlan) -> Iterator[Difference]:
    if any(osd not in former.osds for osd in _new_osds(host)) or any(one not in former.layout for one in host.layout):
        yield "new OSDs", _summary(_new_osds(former)), _summary(_new_osds(host))
    if erased := [one.drive for one in host.layout if one.erase and one not in former.layout]:
        yield "erasing", "not so", some_of(erased)
    if packages := [name for name in host.todo.install if name not in former.todo.install]:
        yield "packages to install", some_of(former.todo.install) or "none", some_of(packages)
    if keys := [key.entity for key in host.keys if key not in former.keys]:
        yield "keys to hand out", "not so", some_of(keys)
    queues = [{one.drive: (one.readahead_kb, one.scheduler) for one in plan.queues} for plan in (former, host)]
    for drive in {**queues[0], **queues[1]}:
        before, after = ("{} and {}".format(*map(_text, one.get(drive, (None, None)))) for one in queues)
        if before != after:
            yield "a drive's readahead and scheduler", before, after
            break
    # It follows from dmcrypt, which is compared with the new OSDs.
    former, host = (replace(one, tuning=one.tuning | {"encrypted_osds": False}) for one in (former, host))
    idle = set() if host.network_pending else {"interfaces", "network"}
    yield from _fields(former, host, _NOT_OF_HOST | idle | (set() if host.todo.install else {"repository"}))


def _options(former: Plan, plan: Plan, cluster: Cluster) -> Iterator[Difference]:
    for who in {**former.database, **plan.database}:
        before, after = former.database.get(who, {}), plan.database.get(who, {})
        for name in {**before, **after}:
            is_there = after[name] == cluster.config.get(who, {}).get(name) if name in after else False
            is_gone = name not in after and name not in cluster.managed.get(who, ())
            if before.get(name) != after.get(name) and not is_there and not is_gone:
                values = ("<hidden>" if is_secret(name) else _text(one.get(name)) for one in (before, after))
                yield f"{who}/{name}", next(values), next(values)


def _pools(former: Plan, plan: Plan, cluster: Cluster) -> Iterator[Difference]:
    earlier = {pool.name: pool for pool in former.pools}
    for pool in plan.pools:
        running, before = cluster.pools.get(pool.name), earlier.get(pool.name)
        if not before and not running:
            yield f"pool {pool.name}", "not made", "made"
            continue
        for name in (item.name for item in fields(pool) if item.name not in _NOT_OF_POOL):
            old, new = getattr(before, name, None), getattr(pool, name)
            if old != new and not (running and hasattr(running, name) and getattr(running, name) == new):
                yield f"pool {pool.name} {name}", _text(old), _text(new)
