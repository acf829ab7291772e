"""ceph-ansible's own site.yml.sample against cephrack, each on a fresh lab of the same shape.

Both get the same SSH settings, strategy, options and six OSDs. Upstream's volumes are made for it before its clock
starts; cephrack's time includes making them, host tuning, the pool, the client and the verification.
Single runs differ by a third, so cephrack's time is the median of three labs, and the engines take turns.
"""

import json
import os
import re
import statistics
import sys
import tempfile
from pathlib import Path
from typing import Any

from cephrack.errors import CephrackError
from cephrack.lab import inventory
from cephrack.lab.driver import Driver, Played, fresh_lab
from cephrack.paths import SHARE
from cephrack.planning import plan_inventory
from cephrack.run.ceph_ansible.checkouts import Checkout, locate

BUILD = SHARE / "build"
REPEATS = 3


def give_upstream_its_volumes(lab: Driver, count: int = 2) -> None:
    """So many volumes a drive, listed in the inventory as a ceph-ansible user would."""
    options = plan_inventory([str(inventory.directory())]).ceph_config
    volumes = [{"data": f"data-lv{number}", "data_vg": "vg_osd"} for number in range(1, count + 1)]
    for node in lab.nodes:
        (drive,) = inventory.load(f"host_vars/{node}.yml")["devices"]
        creation = "".join(f"lvcreate -l {100 // count}%VG -n {volume['data']} vg_osd; " for volume in volumes)
        lab.ssh(node, f"vgcreate vg_osd {drive}; {creation}")
        lab.set_variables(f"host_vars/{node}.yml", {"devices": [], "lvm_volumes": volumes})
    overrides = {"ceph_conf_overrides": options, "yes_i_know": True, "dashboard_enabled": False}
    lab.set_variables("group_vars/all.yml", overrides | {"configure_firewall": False})


def run_upstream(lab: Driver, checkout: Checkout) -> Played:
    root = checkout.ceph_ansible
    with tempfile.TemporaryDirectory() as scratch:
        collection = Path(scratch, "ansible_collections/openstack/config_template")
        collection.parent.mkdir(parents=True)
        collection.symlink_to(checkout.config_template)
        configuration = Path(scratch, "ansible.cfg")
        ours = re.sub(r"(?m)^(\w+ = \./.*|enable_plugins.*)\n", "", (SHARE / "ansible.cfg").read_text())
        paths = f"collections_path = {scratch}\nfilter_plugins = {root}/plugins/filter\n"
        configuration.write_text(ours.replace("[defaults]\n", f"[defaults]\n{paths}"))
        # Upstream adds a package that Debian 13 lacks to this list, unless the command line fixes it.
        extra = json.dumps({"ceph_mgr_packages": ["ceph-mgr"]})
        return lab.play("-e", extra, playbook=root / "site.yml.sample", env={"ANSIBLE_CONFIG": str(configuration)})


def take_over(lab: Driver) -> Played:
    """Run cephrack on upstream's cluster, and raise if an OSD was rebuilt, a daemon restarted or data lost."""

    def identities() -> tuple[Any, ...]:
        osds = [(osd["osd"], osd["uuid"]) for osd in lab.ceph("osd dump")["osds"]]
        return osds, [lab.ssh(node, "pgrep 'ceph-(mon|mgr|osd)'") for node in lab.nodes]

    lab.ssh("node1", "ceph osd pool create kept 8 --autoscale-mode off; ceph osd pool application enable kept other")
    lab.ssh("node1", "head -c 4M /dev/urandom > /root/kept; rados -p kept put object /root/kept")
    before = identities()
    played = lab.play("-e", "cephrack_engine=ceph-ansible").succeeded()
    lab.ssh("node1", "rados -p kept get object - | cmp - /root/kept")
    if identities() != before:
        raise CephrackError("Taking over upstream's cluster rebuilt an OSD or restarted a daemon.")
    return played


def _record(runs: dict[str, list[Played]], name: str, played: Played) -> None:
    (BUILD / f"benchmark-{name}.log").write_text(played.output)
    runs.setdefault(name, []).append(played.succeeded())
    print(f"{name}: {played.seconds:.1f} s, changed={played.changed}", flush=True)


def summary(runs: dict[str, list[Played]]) -> dict[str, Any]:
    times = {name: [round(one.seconds, 1) for one in own] for name, own in runs.items()}
    seconds = {name: statistics.median(own) for name, own in times.items()}
    slower_rerun = max(seconds["ceph_ansible_rerun"], seconds["packages_rerun"])
    return {
        "seconds": seconds,
        "range": {name: [min(own), max(own)] for name, own in times.items()},
        "changed": {name: max(one.changed for one in own) for name, own in runs.items()},
        "first_deploy_ceph_ansible": round(seconds["upstream_first"] / seconds["ceph_ansible_first"], 2),
        "first_deploy_packages": round(seconds["upstream_first"] / seconds["packages_first"], 2),
        "no_change_rerun": round(seconds["upstream_rerun"] / slower_rerun, 2),
    }


def main() -> None:
    checkout = locate(None)
    BUILD.mkdir(exist_ok=True)
    runs: dict[str, list[Played]] = {}
    with fresh_lab("benchmark") as lab:
        machine = lab.lab.machine
        give_upstream_its_volumes(lab)
        _record(runs, "upstream_first", run_upstream(lab, checkout))
        _record(runs, "upstream_rerun", run_upstream(lab, checkout))
        _record(runs, "takeover", take_over(lab))
    for engine in ("ceph-ansible", "packages") * REPEATS:
        with fresh_lab("benchmark", "--engine", engine) as lab:
            for run in ("first", "rerun"):
                _record(runs, f"{engine.replace('-', '_')}_{run}", lab.play())

    results = {"format": 1, "cpus": os.cpu_count(), "machine": machine, **summary(runs)}
    (BUILD / "benchmark.json").write_text(json.dumps(results, indent=1) + "\n")
    print(json.dumps(results, indent=1))


if __name__ == "__main__":
    try:
        main()
    except CephrackError as error:
        sys.exit(str(error))
