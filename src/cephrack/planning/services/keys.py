"""The clients' keys, and the hosts that get their keyrings."""

import base64
import hashlib
import re
from collections.abc import Collection, Mapping
from dataclasses import replace

from cephrack.findings import Findings, some_of
from cephrack.planning.cluster.demands import Demands
from cephrack.planning.cluster.wishes import Wishes
from cephrack.planning.host import platform
from cephrack.planning.model import versions
from cephrack.planning.model.context import Node
from cephrack.planning.model.document import Key, Plan
from cephrack.planning.model.probes import Cluster
from cephrack.planning.model.services import ClientKey

OWN_KEY = "client.cephrack"


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def is_old_type(secret: str) -> bool:
    """Whether it is an aes key, which every client can use."""
    return base64.b64decode(secret)[:2] == b"\x01\x00"


def plan_keys(
    plan: Plan,
    nodes: list[Node],
    wishes: Wishes,
    wanted: list[ClientKey],
    demands: Demands,
    cluster: Cluster | None,
    groups: Mapping[str, Collection[str]],
    findings: Findings,
) -> None:
    """`wanted` are those of the presets and of ceph-ansible's variables. cephrack_keys is laid over them."""
    keys, given = _merged(wanted, wishes, findings), wishes.settings.cephrack_keys
    pools = demands.listed()
    if OWN_KEY not in given and OWN_KEY not in keys:
        plan.services.client_pools = [one.name for one in pools if one.is_plain and one.pool.application == "rbd"]
    plan.services.keys = list(keys.values())
    known = {one.name for one in pools} | set(cluster.pools if cluster else ())
    takes_only_new = platform.needs_new_keys(nodes, plan.platform.version)
    for key in keys.values():
        now = cluster.keys.get(key.name) if cluster else None
        is_new_secret = bool(key.secret and (not now or now.digest != digest(key.secret)))
        plan.services.keys_may_change |= bool(now and (now.caps != key.caps or is_new_secret))
        if cluster or plan.traits.deploys:
            _check_pools(key, known, findings)
        if key.secret and is_new_secret and takes_only_new and is_old_type(key.secret):
            message = f"The key of {key.name} ({key.where}) is of the type aes, and this cluster makes aes256k keys."
            findings.error("key-type", f"{message} Remove it to have one made, or first allow aes on the monitors.")
    _hand_out(plan, nodes, cluster, groups, findings)
    if cluster and plan.traits.deploys:
        clients = (node for node in nodes if node.in_play and node.has("client"))
        plan.services.client_lacks_key = any(_lacks_key(node, plan.services.client_pools, cluster) for node in clients)


def own_caps(pools: list[str]) -> dict[str, str]:
    """As the role ceph_client gives them."""
    profiles = ", ".join(f"profile rbd pool={name}" for name in pools)
    return {"mgr": profiles, "mon": "profile rbd", "osd": profiles}


def _lacks_key(node: Node, pools: list[str], cluster: Cluster) -> bool:
    held = node.probe.ceph.key_digests if node.probe else {}
    for name in [OWN_KEY] * bool(pools) + ["client.admin"] * node.settings.copy_admin_key:
        if name not in cluster.keys or cluster.keys[name].digest not in held.get(f"/etc/ceph/ceph.{name}.keyring", ()):
            return True
    return bool(pools) and cluster.keys[OWN_KEY].caps != own_caps(pools)


def _merged(wanted: list[ClientKey], wishes: Wishes, findings: Findings) -> dict[str, ClientKey]:
    keys: dict[str, ClientKey] = {}
    for key in wanted:
        first = keys.setdefault(key.name, key)
        if (first.caps, first.secret) != (key.caps, key.secret):
            message = f"{key.name} is given twice, differently: by {first.where} and by {key.where}."
            findings.refuse("key-invalid", f"{message} Keep one of them.")
        first.hosts = list(dict.fromkeys([*first.hosts, *key.hosts]))
    where = wishes.where("cephrack_keys")
    for name, given in wishes.settings.cephrack_keys.items():
        if given is None:
            keys.pop(name, None)
            continue
        base = keys.get(name, ClientKey(name, {}))
        caps = {kind: cap for kind, cap in dict([*base.caps.items(), *given.caps.items()]).items() if cap}
        hosts = given.hosts if "hosts" in given.model_fields_set else base.hosts
        keys[name] = replace(base, caps=caps, hosts=hosts, where=where, secret=given.key or base.secret)
    for key in (key for key in keys.values() if "mon" not in key.caps):
        message = f"{key.name} ({key.where}) has no capability for mon, so it could not connect."
        findings.refuse(
            "key-invalid", f"{message} Give it caps such as {{mon: profile rbd, osd: profile rbd pool=NAME}}."
        )
    return keys


def _check_pools(key: ClientKey, known: set[str], findings: Findings) -> None:
    named = re.findall(r"""\bpool[= ]["']?([^\s,;"']+)""", key.caps.get("osd", ""))
    if unknown := [name for name in dict.fromkeys(named) if name not in known]:
        message = f"{key.name} ({key.where}) is given access to {some_of(unknown)}, and there will be no such pool."
        findings.warning("key-pool-unknown", f"{message} Correct its caps, or add the pool to cephrack_pools.")


def _hand_out(
    plan: Plan, nodes: list[Node], cluster: Cluster | None, groups: Mapping[str, Collection[str]], findings: Findings
) -> None:
    names = {node.name for node in nodes if node.plan.roles}
    members = {
        group: [node for node in nodes if node.plan.roles and group in ("all", node.name, *node.host.groups)]
        for group in {group for key in plan.services.keys for group in key.hosts}
    }
    for key in plan.services.keys:
        for group in key.hosts:
            outside = [name for name in groups.get(group, ()) if name not in names and group != "all"]
            if outside:
                message = f"{key.name} ({key.where}) is for the group {group}, and {some_of(outside)} have no role."
                findings.error("key-hosts", f"{message} Put them in the group clients too, or use export.yml.")
            elif not members[group] and group != "clients":
                message = f"{key.name} ({key.where}) is for the group {group}, which has no host."
                findings.error("key-hosts", f"{message} Correct its hosts.")
        path = f"/etc/ceph/ceph.{key.name}.keyring"
        now = cluster.keys.get(key.name) if cluster else None
        expected = digest(key.secret) if key.secret else now.digest if now else None
        for node in dict.fromkeys(node for group in key.hosts for node in members[group]):
            if node.probe and node.in_play and expected not in node.probe.ceph.key_digests.get(path, ()):
                node.plan.keyrings.append(Key(key.name, path, {}))
    for node in (node for node in nodes if node.probe and node.has("client")):
        assert node.probe
        plan.services.versions[node.name] = (
            node.probe.ceph.tools_version or versions.installed(node),
            node.probe.machine.kernel,
        )
