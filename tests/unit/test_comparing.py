"""What lets site.yml leave a stage out."""

from dataclasses import replace

import jinja2
import pytest
import yaml
from ansible.plugins.filter.core import regex_replace
from support.planning import ROOT, Rack

from cephrack.planning.model import probes
from cephrack.planning.services import keys
from cephrack.run import comparing, role_inputs, store
from plugins.module_utils.rack.core.converge import Change, Work
from plugins.module_utils.rack.core.system import HostError
from plugins.module_utils.rack.modules import together

SAME = {"drift": []}
KEYRING = "/etc/ceph/ceph.client.cephrack.keyring"
ALL = ["prepare", "deploy", "configure"]


@pytest.fixture(autouse=True)
def run_directory(tmp_path, monkeypatch):
    monkeypatch.setenv(store.ENVIRONMENT, str(tmp_path))


@pytest.mark.parametrize(
    ("readings", "idle"),
    [
        ({}, ALL),
        ({"cephrack_ceph_conf": {"drift": [{}]}}, ALL[:2]),
        ({"cephrack_verify_options": {"failed": True}}, ALL[:2]),
        ({"cephrack_drive_queues": {"drift": [{}]}}, []),
        ({"cephrack_os_tuning": {"drift": [], "missing_packages": ["chrony"]}}, []),
    ],
)
def test_a_stage_is_idle_only_if_no_host_has_work_up_to_it(readings, idle):
    comparing.record("n1", {"cephrack_os_tuning": SAME, "cephrack_options": SAME})
    comparing.record("n2", {"cephrack_os_tuning": SAME} | readings)
    assert comparing.idle_stages(["n1", "n2"]) == idle


def test_what_was_not_compared_is_not_idle():
    comparing.record("n2", {"cephrack_os_tuning": SAME})
    assert comparing.idle_stages(["n1", "n2"]) == []
    assert comparing.idle_stages(["n2"]) == ALL[:2]


def test_the_modules_of_an_audit_take_one_call_and_others_their_own():
    variables = yaml.safe_load((ROOT / "playbooks/vars/audit.yml").read_text())
    names = [*variables["host_checks"], *variables["cluster_settings"], "cephrack_gate", "cephrack_verify_cluster"]
    assert sorted(names) == sorted(together.MODULES)
    calls = []

    def call(name, arguments):
        calls.append(name)
        return {"readings": dict.fromkeys(arguments["checks"], SAME)} if "checks" in arguments else {"drift": ["own"]}

    checks = {name: {"any": 1} for name in (*names, "cephrack_osd_volumes")} | {"cephrack_s3": {}}
    readings, _ = comparing.read(checks, call)
    assert calls == ["cephrack.ceph.cephrack_compare", "cephrack.ceph.cephrack_osd_volumes"]
    assert readings.keys() == checks.keys() - {"cephrack_s3"}


def test_a_call_that_fails_fails_each_of_its_modules():
    readings, _ = comparing.read({"cephrack_pools": {"any": 1}}, lambda *_: {"failed": True, "msg": "no Python"})
    assert readings == {"cephrack_pools": {"failed": True, "msg": "no Python"}}


def test_modules_that_run_together_change_nothing_and_fail_alone(monkeypatch):
    def refuse(params, check_mode):
        raise HostError("no quorum")

    def differ(params, check_mode):
        assert check_mode
        return Work([Change("a", "1", "2", pytest.fail)], ["a warning"])

    monkeypatch.setattr(together.cephrack_options, "compare", refuse)
    monkeypatch.setattr(together.cephrack_pools, "compare", differ)
    work = together.compare({"checks": {"cephrack_options": {}, "cephrack_pools": {}, "cephrack_s3": None}}, False)
    assert (work.changes, work.warnings) == ([], ["a warning"])
    assert work.result["readings"] == {
        "cephrack_options": {"failed": True, "msg": "no quorum"},
        "cephrack_pools": {"drift": [{"subject": "a", "wanted": "2", "found": "1", "wins": None}]},
    }


class WithClient(Rack):
    def hosts(self):
        return [replace(host, groups=host.groups | {"clients"}) for host in super().hosts()]


@pytest.mark.parametrize(
    "disturb",
    [
        lambda rack: rack.probes["n2"].ceph.running.pop(),
        lambda rack: rack.probes["n2"].ceph.keyrings.pop(),
        lambda rack: rack.probes["n2"].programs.remove("ceph-osd"),
        lambda rack: rack.probes["n2"].ceph.key_digests.clear(),
        lambda rack: rack.cluster.keys["client.cephrack"].caps.update(mon="allow *"),
        lambda rack: rack.cluster.keys.clear(),
        lambda rack: setattr(rack.cluster, "holds_flags", True),
        lambda rack: rack.variables.update(copy_admin_key=True),
        lambda rack: rack.probes["n2"].ceph.wire[0].update(ms_crc_data="false"),
        Rack.add_host,
    ],
)
def test_a_rack_is_at_rest_until_the_probes_show_any_work(disturb):
    rack = WithClient(cephrack_engine="packages", cephrack_pools={"a": {}}).deploy()
    rack.cluster.keys["client.cephrack"] = probes.ClusterKey(caps=keys.own_caps(["a"]), digest="its digest")
    for probe in rack.probes.values():
        probe.ceph.key_digests = {KEYRING: ["its digest"]}
        probe.programs += ["ping"]
    assert role_inputs.shared(rack.plan())["is_at_rest"]
    disturb(rack)
    assert not role_inputs.shared(rack.plan())["is_at_rest"]


def test_the_planner_expects_the_capabilities_that_the_role_gives():
    variables = yaml.safe_load((ROOT / "roles/ceph_client/vars/main.yml").read_text())
    jinja = jinja2.Environment()
    jinja.filters["regex_replace"] = regex_replace
    profiles = jinja.from_string(variables["__ceph_client_profiles"]).render(ceph_client_pools=["a", "b"])
    caps = variables["__ceph_client_rbd_key"]["caps"]
    given = {kind: jinja.from_string(cap).render({"__ceph_client_profiles": profiles}) for kind, cap in caps.items()}
    assert given == keys.own_caps(["a", "b"])
