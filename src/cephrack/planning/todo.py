"""What the engine has to do on each host: packages, daemons and keys that are not there yet."""

from cephrack.options.schema import release_of
from cephrack.planning import hazards
from cephrack.planning.context import DAEMON_ROLES, Node
from cephrack.planning.document import Key, Plan
from cephrack.planning.probes import Cluster, daemon_of

ADMIN_KEYRING = "/etc/ceph/ceph.client.admin.keyring"
ADMIN_KEY = Key("client.admin", ADMIN_KEYRING, {})

# The release that upstream's pinned commit installs from the community's repository.
COMMUNITY_RELEASE = "squid"


def installed_release(nodes: list[Node]) -> str | None:
    version = hazards.daemons_version(nodes)
    return release_of(version) if version else None


def plan_todo(plan: Plan, nodes: list[Node], cluster: Cluster | None) -> None:
    if not plan.traits.deploys:
        return
    never_up = {osd.id for osd in cluster.osds if osd.never_up} if cluster else set()
    for node in nodes:
        if node.probe and node.in_play:
            _packages(plan, node)
            _daemons(plan, node, never_up)
            node.plan.keys = [key for key in _keys(plan, node) if key.path not in node.probe.ceph.keyrings]
    if cluster and all(node.probe for node in nodes if node.has("osd")):
        placed = {mark.uuid for node in nodes if node.probe for drive in node.probe.drives for mark in drive.marks}
        plan.unused_ids = [osd.uuid for osd in cluster.osds if osd.never_up and osd.uuid not in placed]


def _packages(plan: Plan, node: Node) -> None:
    assert node.probe
    settings, family = node.settings, node.probe.os["family"]
    needed = {name: package for role in node.plan.roles for name, package in plan.traits.packages[role].items()}
    if family != "debian":
        # There it is part of podman.
        needed.pop("catatonit", None)
    node.plan.todo.install = sorted(
        package for program, package in needed.items() if program not in node.probe.programs
    )
    if node.probe.os["codename"] == "bookworm" and settings.ceph_origin != "repository":
        # Pacific has ceph-volume in ceph-osd.
        node.plan.todo.install = [package for package in node.plan.todo.install if package != "ceph-volume"]
    if "ceph-volume" in node.plan.todo.install and family == "redhat":
        # Some of Squid's builds import it, and do not ask for it.
        node.plan.todo.install.append("python3-packaging")
    origin = settings.ceph_origin or ("distro" if family == "debian" else "repository")
    kind = "distro" if origin == "distro" else settings.ceph_repository or "community"
    release = settings.ceph_stable_release or (plan.release if plan.cluster_exists else COMMUNITY_RELEASE)
    system = node.probe.os
    location = f"debian-{release}" if family == "debian" else f"rpm-{release}/el{system['version'].partition('.')[0]}"
    node.plan.repository = {
        "family": family,
        "kind": kind,
        "release": release,
        "suite": system["codename"],
        "url": settings.ceph_custom_repo or "" if kind == "custom" else f"{settings.ceph_mirror}/{location}",
        "key": settings.ceph_custom_key or "" if kind == "custom" else settings.ceph_stable_key,
    }
    if not node.plan.todo.install:
        return
    if family == "other":
        node.findings.refuse("platform", f"cephrack cannot install Ceph on {system['name']}. Install it by hand first.")
    elif not plan.traits.is_upstream and kind not in ("distro", "community", "custom"):
        message = f"{node.resolved.where('ceph_repository')} is {kind}, and {plan.engine} has community and custom."
        node.findings.refuse("repository", f"{message} Use one of those, or the ceph-ansible engine.")
    elif kind == "custom" and not settings.ceph_custom_repo:
        node.findings.refuse("repository", "ceph_repository is custom, but ceph_custom_repo is not set. Set its URL.")


def _daemons(plan: Plan, node: Node, never_up: set[int]) -> None:
    assert node.probe
    ceph, daemons, stopped = node.probe.ceph, node.plan.todo.daemons, node.plan.todo.stopped
    running = set(map(daemon_of, ceph.running))
    exists = {"mon": bool(ceph.monitor), "mgr": _manager_key(node).path in ceph.keyrings}
    exists |= {daemon.partition(".")[0]: True for daemon in ceph.stored if plan.contained}
    for role in filter(node.has, ("mon", "mgr", "mds", "rgw")):
        # Gateways, and what cephadm has named, need not be called after their host.
        prefix = f"{role}." if plan.contained or role == "rgw" else f"{role}.{node.plan.hostname}."
        if not any(f"{daemon}.".startswith(prefix) for daemon in running):
            daemons[role] = "start" if exists.get(role) else "create"
            stopped += [f"{role}.{node.plan.hostname}"] if exists.get(role) else []
    existing = (osd.id for osd in node.plan.osds if osd.id is not None and osd.id not in never_up)
    stopped += [f"osd.{number}" for number in existing if f"osd.{number}" not in running]
    if any(osd.id is None or osd.id in never_up for osd in node.plan.osds):
        daemons["osd"] = "create"
    elif any(daemon.startswith("osd.") for daemon in stopped):
        daemons["osd"] = "start"
    # One that never came up is cleared away and made again.
    for osd in node.plan.osds:
        osd.id = None if osd.id in never_up else osd.id


def _manager_key(node: Node) -> Key:
    caps = {"mds": "allow *", "mon": "allow profile mgr", "osd": "allow *"}
    return Key(f"mgr.{node.plan.hostname}", f"/var/lib/ceph/mgr/ceph-{node.plan.hostname}/keyring", caps)


def _keys(plan: Plan, node: Node) -> list[Key]:
    """The keyrings that ceph-ansible leaves on such a host. cephadm hands the daemons theirs itself."""
    keys = [ADMIN_KEY] if node.has("mon") or (node.settings.copy_admin_key and node.has(*DAEMON_ROLES)) else []
    bootstraps = ("osd", "mgr", "mds", "rgw") if node.has("mon") else ("osd",) if node.has("osd") else ()
    keys += [Key(f"client.bootstrap-{kind}", f"/var/lib/ceph/bootstrap-{kind}/ceph.keyring", {}) for kind in bootstraps]
    if plan.contained:
        return keys
    keys += [_manager_key(node)] if node.has("mgr") else []
    if node.has(*DAEMON_ROLES):
        caps = {"mgr": "allow profile crash", "mon": "allow profile crash"}
        keys.append(Key("client.crash", "/etc/ceph/ceph.client.crash.keyring", caps))
    return keys
