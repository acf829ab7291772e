"""Probing a cluster of which one monitor is known, for `cephrack import`. No host is changed."""

import ipaddress
import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from cephrack.errors import CephrackError
from cephrack.findings import some_of
from cephrack.paths import COLLECTION, SHARE
from cephrack.planning.model.probes import Cluster, Probe
from cephrack.quantities import shown
from cephrack.run import store

_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,252}")
_VERBOSE = re.compile(r"-v+|--verbose")


def discover(monitor: str, arguments: Sequence[str]) -> tuple[dict[str, str], dict[str, Probe]]:
    """By short name, each host's address for SSH, and the probes of those that answer. `arguments` go to Ansible."""
    if not (_is_address(monitor) or _NAME.fullmatch(monitor)):
        raise CephrackError(f"{shown(monitor)} is neither a host's name nor an address. Give the user with -u.")
    first = _probe({"monitor": monitor}, arguments).get("monitor")
    if not first:
        raise CephrackError(f"{monitor} could not be read; Ansible's reason is above.")
    if not first.ceph.cluster or not first.ceph.details:
        needs = "a monitor in the quorum, /etc/ceph/ceph.conf and the client.admin keyring"
        raise CephrackError(f"No cluster answers on {monitor}. Name a host that has {needs}.")
    names = [*first.ceph.details.hosts, first.full_name]
    if odd := [name for name in names if not _NAME.fullmatch(name)]:
        raise CephrackError(f"The cluster names a host {shown(odd[0])}, which cannot be a host's name.")
    others = {name.partition(".")[0]: _address(name, monitor, first.ceph.cluster) for name in names}
    del others[first.hostname]
    return {first.hostname: monitor} | others, {first.hostname: first} | (_probe(others, arguments) if others else {})


def _is_address(text: str) -> bool:
    try:
        ipaddress.ip_address(text)
    except ValueError:
        return False
    return True


def _address(name: str, monitor: str, cluster: Cluster) -> str:
    """The others are reached as the monitor was: by their public addresses, or by their names in its domain."""
    short = name.partition(".")[0]
    if not _is_address(monitor):
        return short + "".join(monitor.partition(".")[1:])
    own = (osd.addresses.get("public") for osd in cluster.osds_on(short))
    return cluster.monitors.get(short) or next(filter(None, own), name)


def _probe(hosts: dict[str, str], arguments: Sequence[str]) -> dict[str, Probe]:
    with tempfile.TemporaryDirectory() as scratch:
        inventory = Path(scratch, "hosts.json")
        inventory.write_text(json.dumps({"all": {"hosts": {name: {"ansible_host": at} for name, at in hosts.items()}}}))
        module = ("--module-name", f"{COLLECTION}.cephrack_probe", "--args", "thorough=true settled=false")
        command = [sys.executable, "-m", "ansible", "adhoc", "all", "--inventory", str(inventory), "--become", *module]
        environment = {"ANSIBLE_CONFIG": str(SHARE / "ansible.cfg"), **os.environ, store.ENVIRONMENT: scratch}
        environment |= {"ANSIBLE_LOAD_CALLBACK_PLUGINS": "true", "ANSIBLE_STDOUT_CALLBACK": "ansible.builtin.default"}
        print(f"Reading {some_of(hosts.values())}.", flush=True)
        done = subprocess.run([*command, *arguments], env=environment, stdout=subprocess.PIPE, check=False)
        if done.returncode or any(_VERBOSE.fullmatch(one) for one in arguments):
            print(done.stdout.decode(errors="replace"), flush=True)
        files = {name: Path(scratch, "probe", f"{name}.json") for name in hosts}
        return {name: Probe.model_validate_json(file.read_bytes()) for name, file in files.items() if file.exists()}
