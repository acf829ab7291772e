"""The plan cut into what the roles take: one part for each host, and one for the tasks that run once."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection
from typing import TYPE_CHECKING, cast

from cephrack.options.names import is_secret
from cephrack.options.restarts import UNSEEN
from cephrack.planning import operations
from cephrack.planning.cluster.config import WIRE_DEFAULTS
from cephrack.planning.model.context import DAEMON_ROLES
from cephrack.planning.model.document import HostPlan, Plan, Sections
from cephrack.planning.model.inputs import S3, ClusterInputs, Conf, Export, HostInputs, Measuring, SharedInputs
from cephrack.planning.services.keys import OWN_KEY
from cephrack.quantities import counted
from cephrack.run import audit, module_inputs
from cephrack.run.ceph_ansible import handover

if TYPE_CHECKING:
    from plugins.module_utils.rack import inputs


def _conf(plan: Plan, host: HostPlan, wire: dict[str, str]) -> Conf:
    """Authentication is always spelled out, and checksums when they are off. An existing cluster keeps its lines."""
    wire = {} if not plan.traits.deploys and not plan.wire_restart else wire
    stated = {name: value for name, value in wire.items() if name.startswith("auth") or value != WIRE_DEFAULTS[name]}
    absent = [name for name in (*wire, "auth_supported") if name not in stated] if wire else []
    return {
        "present": host.ceph_conf | {"global": host.ceph_conf.get("global", {}) | stated},
        "absent": {"global": absent},
    }


def _is_at_rest(plan: Plan) -> bool:
    """Whether the probes show no work. cephadm's tasks have some that only they can find."""
    of_hosts = (
        (*vars(host.todo).values(), host.layout, host.keys, host.keyrings, host.starts) for host in plan.hosts.values()
    )
    of_cluster = (plan.contained, plan.wire_restart, plan.holds_flags, plan.unused_ids, plan.services.client_lacks_key)
    return plan.cluster_exists and not any(of_cluster) and not any(map(any, of_hosts))


def shared(plan: Plan) -> SharedInputs:
    """What every host needs to know of the whole. It does not grow with the number of storage hosts."""
    hosts, creations = plan.hosts.values(), handover.creations(plan)
    is_changing = operations.named(plan.operation).changes_pools
    parts = {
        "locations": plan.crush.locations,
        "crush": plan.crush.locations or plan.crush.rules or plan.crush.profiles,
        "keys": plan.services.keys,
        "filesystems": plan.services.filesystems,
        "s3": plan.services.s3,
    }
    return {
        # Whether there are monitors before upstream runs, if it runs at all.
        "monitors_first": plan.cluster_exists or not creations.get("mon"),
        "operation": plan.operation,
        "engine": plan.engine,
        "deploys": plan.traits.deploys,
        "is_upstream": plan.traits.is_upstream,
        "fsid": plan.fsid,
        "admin": plan.admin,
        "deputy": plan.deputy,
        "request": plan.request,
        "at_start": plan.at_start,
        "holds_flags": plan.holds_flags,
        "on_trial": plan.on_trial,
        "pinning_new_osds": any(host.pins_new_osds for host in hosts),
        "monitors": plan.monitors,
        "cluster_exists": plan.cluster_exists,
        "is_at_rest": _is_at_rest(plan),
        "installing": any(host.todo.install or host.todo.image for host in hosts),
        "daemon_conf": plan.daemon_conf,
        "deploying": any(host.todo.daemons or host.keys for host in hosts),
        "upstream_creates": any(creations.values()),
        "unused_ids": plan.unused_ids,
        "manager_modules": plan.monitoring,
        "pools_may_change": plan.pools_may_change,
        "wire": plan.wire,
        "wire_restart": plan.wire_restart,
        "rbd_pools": plan.services.client_pools,
        "parts": [name for name, part in parts.items() if part],
        "tree_may_change": is_changing and plan.crush.moves_hosts,
        "keys_may_change": is_changing and plan.services.keys_may_change,
        "starting_services": any(host.todo.daemons.keys() & {"mds", "rgw"} for host in hosts),
        "certificate_digest": plan.services.s3.digest if plan.services.s3 else None,
    }


def for_host(plan: Plan, name: str, creations: dict[str, Collection[str]]) -> HostInputs:
    host = plan.hosts[name]
    own = {kind for kind in host.todo.daemons if name not in creations.get(kind, ())}
    upstream = plan.traits.is_upstream
    keys = [module_inputs.key(one) for one in host.keys]
    # Ansible refuses null for an argument that has choices.
    tuning = {name: value for name, value in host.tuning.items() if value is not None}
    return {
        "hostname": host.hostname,
        "roles": host.roles,
        "address": host.address,
        "osds": [module_inputs.osd(one) for one in host.osds],
        "drives": host.drives,
        "osd_memory_target": host.osd_memory_target,
        "memory": host.memory,
        "sysctl": host.sysctl,
        "tuning": cast("inputs.Tuning", tuning),
        "interfaces": [module_inputs.interface(one) for one in host.interfaces],
        "network": host.network,
        "network_pending": host.network_pending,
        "paths": [module_inputs.path(one) for one in host.paths],
        "firewall": host.firewall,
        "layout": [module_inputs.layout(one) for one in host.layout],
        "queues": [module_inputs.queue(one) for one in host.queues],
        "repository": {**host.repository, "kind": "distro"} if upstream and host.repository else host.repository,
        "ceph_conf": host.ceph_conf,
        "conf_options": host.conf_options,
        "options": host.options,
        "origins": host.origins,
        "pins_new_osds": host.pins_new_osds,
        "kept_volumes": host.kept_volumes,
        "keys": keys,
        "copy_admin_key": host.copy_admin_key,
        "image": host.image,
        "container": host.container,
        "monitoring": host.monitoring,
        "todo": {
            "install": host.todo.install,
            "repositories": host.todo.repositories,
            "image": host.todo.image,
            "daemons": host.todo.daemons,
            "stopped": host.todo.stopped,
        },
        "crush_location": host.crush_location,
        "classes": host.classes,
        "keyrings": [module_inputs.key(one) for one in host.keyrings],
        "gateway": host.gateway,
        "starts": host.starts,
        "balancer": module_inputs.balancer(host.balancer) if host.balancer else {},
        "had_balancer": host.had_balancer,
        "runs_daemons": any(role in DAEMON_ROLES for role in host.roles),
        # Upstream installs Ceph's packages from a repository of its own making, and does not know of the others.
        "own_packages": [name for name in host.todo.install if not upstream or name == "python3-packaging"],
        "upstream_source": handover.source(host),
        "conf_now": _conf(plan, host, plan.wire_now),
        "conf": _conf(plan, host, plan.wire),
        # With upstream as the engine, cephrack's own still starts what exists and clears away what is half made.
        "own_daemons": [] if plan.contained else sorted(own | ({"osd"} & set(host.todo.daemons))),
        # Upstream makes a new manager's key, and a key that is in place would be taken for a manager that exists.
        "own_keys": [key for key in keys if not (upstream and key["entity"].startswith("mgr."))],
        "owed": _owed(plan, host),
        "has_job": any(job.host == name for job in plan.jobs),
        "create_osds": not upstream,
        "dmcrypt": any(osd.encrypted for osd in host.osds),
        "unbuilt": audit.unbuilt(host) if operations.named(plan.operation).reports_drift else [],
        "lvm_volumes": handover.lvm_volumes(host),
        "measuring": _measuring(plan, name),
    }


def _owed(plan: Plan, host: HostPlan) -> list[inputs.OwedRestart]:
    """Without what is owed to other hosts, or to their OSDs alone."""
    own = {f"host:{host.hostname}", *(f"osd.{osd.id}" for osd in host.osds)}
    # An existing cluster's OSDs are not in the plan.
    narrow = ("host:", "osd.") if plan.traits.deploys else ("host:",)
    return [
        debt for debt in plan.owed if all(part in own for part in debt["who"].split("/") if part.startswith(narrow))
    ]


def _measuring(plan: Plan, name: str) -> Measuring:
    request = plan.measuring
    if name not in request.get("packages", ()):
        return {}
    return {
        "packages": request["packages"][name],
        "clock_offset": request["clock_offsets"][name],
        "sysctls": request["sysctls"],
        "is_client": "client" in plan.hosts[name].roles,
    }


def _part(plan: Plan, secret: bool) -> Sections:
    parts = (
        (who, {name: one for name, one in own.items() if is_secret(name) == secret})
        for who, own in plan.database.items()
    )
    return {who: options for who, options in parts if options}


def _s3(plan: Plan) -> S3:
    if not (s3 := plan.services.s3):
        return {}
    return {
        "zone": s3.zone,
        "data_pool": s3.data_pool,
        "index_pool": s3.index_pool,
        "users": [module_inputs.s3_user(one) for one in s3.users],
        "self_signed": s3.self_signed,
    }


def _export(plan: Plan) -> Export:
    services, s3, csi = plan.services, plan.services.s3, plan.services.kubernetes
    has_own = (
        plan.traits.deploys and services.client_pools and any("client" in one.roles for one in plan.hosts.values())
    )
    return {
        "keys": [*(key.name for key in services.keys), *([OWN_KEY] if has_own else [])],
        "openstack": services.openstack,
        "kubernetes": {
            "namespace": csi.namespace,
            "pool": csi.pool,
            "data_pool": csi.data_pool,
            "filesystem": csi.filesystem,
        }
        if csi
        else None,
        "zone": s3.zone if s3 else "default",
        "users": {user.name: user.access_key for user in s3.users} if s3 else {},
        "endpoint": s3.endpoint if s3 else None,
        "self_signed": bool(s3 and s3.self_signed),
        "versions": {name: {"ceph": ceph, "kernel": kernel} for name, (ceph, kernel) in services.versions.items()},
    }


def _upgrade_notes(plan: Plan) -> list[str]:
    if canary := plan.upgrade.get("canary"):
        return [f"canary    the OSDs of {canary} run {plan.upgrade['version']}; run again without cephrack_canary"]
    return [f"version   every daemon runs Ceph {plan.upgrade['version']}"] if plan.upgrade else []


def for_cluster(plan: Plan, in_play: Collection[str]) -> ClusterInputs:
    hosts = [host for name, host in plan.hosts.items() if name in in_play and not plan.proves_only]
    # Something else may have given an existing cluster's daemons other names.
    named = [] if not plan.traits.deploys else hosts
    # A pool at its quota would hold the write back for good.
    images = (pool for pool in plan.pools if pool.application == "rbd" and not pool.erasure and not pool.data_pool)
    replicated = (pool.name for pool in images if not pool.quota_bytes and not pool.quota_objects)
    mode = "BENCHMARK: safety is given up, so keep no data that matters here" if plan.mode == "benchmark" else plan.mode
    per_drive = {count for host in hosts for count in Counter(osd.data_device for osd in host.osds).values()}
    volumes = "raw devices" if all(osd.raw for host in hosts for osd in host.osds) else "logical volumes"
    return {
        "fsid": plan.fsid,
        "origins": plan.origins | plan.variable_origins,
        "database": _part(plan, secret=False),
        "secrets": _part(plan, secret=True),
        "unseen": sorted(UNSEEN),
        "orchestrator": plan.orchestrator,
        "jobs": [module_inputs.job(one) for one in plan.jobs],
        "pools": [module_inputs.pool(one) for one in plan.pools],
        "crush": {
            "locations": plan.crush.locations,
            "rules": [module_inputs.rule(one) for one in plan.crush.rules],
            "profiles": plan.crush.profiles,
        },
        "client_keys": [module_inputs.client_key(one) for one in plan.services.keys],
        "filesystems": [module_inputs.filesystem(one) for one in plan.services.filesystems],
        "s3": _s3(plan),
        "certificate": plan.services.s3.certificate if plan.services.s3 else None,
        "export": _export(plan),
        "expect": {
            "monitors": [host.hostname for host in named if "mon" in host.roles],
            "managers": [host.hostname for host in named if "mgr" in host.roles],
            "gateways": [host.hostname for host in named if "rgw" in host.roles],
            "osds": {host.hostname: len(host.osds) for host in hosts if host.osds},
            "rbd_pool": None if plan.proves_only else next(replicated, None),
            "accept": plan.accept + plan.accept_checks,
        },
        "notes": [
            *(f"layout    {counted(count, 'OSD')} per drive, on {volumes}" for count in sorted(per_drive)),
            *([] if plan.proves_only else [f"mode      {mode}"]),
            *_upgrade_notes(plan),
        ],
        "upgrade": plan.upgrade,
        "adoption": plan.adoption,
        "maintenance": plan.maintenance,
    }
