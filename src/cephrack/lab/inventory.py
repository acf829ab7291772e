"""The lab's inventory: a profile's group, scaled down by inventory variables alone."""

import shlex
from pathlib import Path
from typing import Any

import yaml

from cephrack.inventory import profiles
from cephrack.lab import access, containers, suites, virtual
from cephrack.lab.image import CEPH_CONTAINER
from cephrack.lab.model import CLUSTER, GIB, PUBLIC, Drive, Lab, Machine, Node, lab_dir
from cephrack.platforms import table


def directory() -> Path:
    return lab_dir() / "inventory"


def keep_to_0_1() -> None:
    """Removes the keys that cephrack 0.1 would refuse."""
    variables = load("group_vars/all.yml")
    for key in ("distribution", "memory_modules", "switches"):
        del variables["cephrack_hardware"][key]
    dump("group_vars/all.yml", variables)


def write(lab: Lab) -> None:
    dump("hosts.yml", {"all": {"children": _groups(lab)}})
    dump("group_vars/all.yml", _common(lab))
    for node in lab.nodes:
        dump(f"host_vars/{node.name}.yml", _own(lab, node))
    if is_mixed(lab.profile):
        _mix(lab)


def is_mixed(profile: str) -> bool:
    """Whether it wants racks, both classes of OSD, gateways and metadata servers."""
    return "cephrack_s3" in profiles.load(profile)


def _mix(lab: Lab) -> None:
    """Each node's first drive stands for flash and the others for disks, and the nodes take turns at three racks."""
    hosts, common = load("hosts.yml"), load("group_vars/all.yml")
    for group in ("mdss", "rgws"):
        hosts["all"]["children"][group] = {"hosts": dict.fromkeys(node.name for node in lab.nodes[:2])}
    dump("hosts.yml", hosts)
    few = {"osd_pool_default_pg_num": 8, "osd_pool_default_pg_autoscale_mode": "off"}
    common.setdefault("ceph_conf_overrides", {})["global"] = few
    common["ceph_conf_overrides"]["mds"] = {"mds_cache_memory_limit": GIB // 4}
    common |= {"cephrack_s3": {"address": PUBLIC.shared_address}, "osd_memory_target": 896 * 2**20}
    # A container has no device-mapper.
    dump("group_vars/all.yml", common | ({"dmcrypt": False} if lab.machine is Machine.CONTAINER else {}))
    for node in lab.nodes:
        own = _own(lab, node)
        volumes = [
            {"data": path, "crush_device_class": "hdd" if index else "ssd"} for index, path in enumerate(own["devices"])
        ]
        own |= {"devices": [], "lvm_volumes": volumes, "osd_crush_location": {"rack": f"r{(node.number - 1) % 3 + 1}"}}
        dump(f"host_vars/{node.name}.yml", own)


def _groups(lab: Lab) -> dict[str, Any]:
    names = [node.name for node in lab.nodes]
    members = {
        "mons": names[:3] if len(names) >= 3 else names[:1],
        "mgrs": names[:1],
        "osds": names,
        "clients": names[-1:],
        lab.profile: names,
    }
    return {group: {"hosts": dict.fromkeys(hosts)} for group, hosts in members.items()}


def _common(lab: Lab) -> dict[str, Any]:
    pool: dict[str, Any] = {"pg_num": 32}
    if len(lab.nodes) < 3:
        pool["size"] = 2
    if len(lab.nodes) == 1:
        pool["failure_domain"] = "osd"
    variables: dict[str, Any] = {
        "ansible_user": "root",
        "ansible_python_interpreter": "/usr/bin/python3",
        "ansible_ssh_common_args": shlex.join(["-F", str(access.config_file())]),
        "cephrack_engine": lab.engine,
        "ceph_origin": "distro",
        "ceph_stable_release": suites.find(lab.suite).release,
        "public_network": PUBLIC.cidr,
        "cluster_network": CLUSTER.cidr,
        "cephrack_hardware": {
            "distribution": table.spelt(lab.suite),
            "memory_gib": lab.memory_gib,
            "cpu_threads": 1,
            **dict.fromkeys(("cpu_cores", "public_gbit", "cluster_gbit", "mtu", "memory_modules", "switches")),
            "drives": _declared(lab.nodes[0], "data"),
            "db_drives": _declared(lab.nodes[0], "db"),
        },
        "osd_memory_target": GIB,
        "os_tuning_params": [{"name": "vm.min_free_kbytes", "value": 65536}],
        "cephrack_pools": {"rbd": pool},
    }
    if lab.engine == "cephadm":
        variables["cephrack_image"] = CEPH_CONTAINER
    if len(lab.nodes) < 3:
        variables["ceph_conf_overrides"] = {"global": {"osd_pool_default_size": 2}}
    if len(lab.nodes) == 1:
        variables["ceph_conf_overrides"]["global"]["osd_crush_chooseleaf_type"] = 0
        variables["cephrack_accept"] = ["failure-domain-osd", "osd_crush_chooseleaf_type"]
    if lab.machine is Machine.CONTAINER:
        variables |= {"cephrack_raw_osds": True, "osds_per_device": 1}
        # A container's monitor sees how full this machine's disk is.
        variables.setdefault("ceph_conf_overrides", {})["mon"] = {"mon_data_avail_warn": 1, "mon_data_avail_crit": 0}
        # Each new OSD would spend seconds measuring a file.
        variables["ceph_conf_overrides"]["osd"] = {"osd_mclock_skip_benchmark": True}
    return variables


def _declared(node: Node, purpose: str) -> dict[str, Any]:
    drives = [drive for drive in node.drives if drive.purpose == purpose]
    return {
        "count": len(drives),
        **dict.fromkeys(("transport", "rotational", "read_iops", "write_iops", "read_mb_s", "write_mb_s")),
        **({"size": f"{drives[0].gib} GiB"} if drives else {}),
    }


def _own(lab: Lab, node: Node) -> dict[str, Any]:
    def paths(purpose: str) -> list[str]:
        return [drive_path(lab, node, drive) for drive in node.drives if drive.purpose == purpose]

    return {"ansible_host": access.ssh_name(node), "devices": paths("data"), "dedicated_devices": paths("db")}


def drive_path(lab: Lab, node: Node, drive: Drive) -> str:
    if lab.machine is Machine.CONTAINER:
        return containers.drive_path(node, drive)
    return virtual.drive_path(lab.machine, drive)


def dump(name: str, content: dict[str, Any]) -> None:
    path = directory() / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(yaml.safe_dump(content, sort_keys=False, explicit_start=True))


def load(name: str) -> dict[str, Any]:
    path = directory() / name
    return dict(yaml.safe_load(path.read_text())) if path.exists() else {}
