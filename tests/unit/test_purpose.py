"""A run that goes from one operation to another, as in a project that imports several playbooks."""

import re

import pytest

from cephrack.errors import CephrackError
from cephrack.findings import Findings
from cephrack.paths import SHARE
from cephrack.run import purpose, report, store


@pytest.fixture(autouse=True)
def run(tmp_path, monkeypatch):
    monkeypatch.setenv(store.ENVIRONMENT, str(tmp_path))


def test_a_deployment_after_an_audit_has_nothing_of_it_but_the_lease():
    purpose.settle("audit")
    for kind in ("host", "absent", "audit", "lease"):
        store.save(kind, "node1", True)
    assert purpose.settle("deploy").name == purpose.current().name == "deploy"
    assert store.kinds() == {"lease", "cluster"}


def test_a_warning_is_shown_once_in_a_run_of_several_operations():
    (findings := Findings()).warning("clock-skew", "Its clock is behind.")
    shown = []
    for operation in ("acceptance", "baseline", "benchmark"):
        purpose.settle(operation)
        shown += report.unseen(findings.listed())
    assert [one.code for one in shown] == ["clock-skew"]


@pytest.mark.parametrize(("first", "kept"), [("deploy", "deploy"), ("audit", "monitoring")])
def test_monitoring_goes_on_with_a_deployment_only(first, kept):
    purpose.settle(first)
    assert purpose.settle("monitoring").name == kept


def test_planning_again_keeps_what_the_run_has():
    purpose.settle("replace_osd")
    store.save("host", "node1", True)
    purpose.settle("replace_osd")
    assert store.load("host", "node1")


@pytest.mark.parametrize("operation", ["replace_osd", "rebuild", "remove_host", "purge", "rollback"])
@pytest.mark.parametrize(("chosen", "skipped"), [(["drives"], []), (["all"], ["daemons"])])
def test_tags_cannot_take_a_change_to_a_running_cluster_apart(operation, chosen, skipped):
    purpose.settle(operation)
    with pytest.raises(CephrackError, match=f"{operation}.yml cannot run in part"):
        purpose.require_whole(chosen, skipped)


@pytest.mark.parametrize(("operation", "chosen"), [("deploy", ["pools"]), ("audit", ["pools"]), ("purge", ["storage"])])
def test_other_choices_are_let_through(operation, chosen):
    purpose.settle(operation)
    assert purpose.require_whole(chosen, ["theirs"]) is None


def test_every_tag_of_the_playbooks_and_roles_is_known():
    files = [*SHARE.glob("playbooks/*.yml"), *SHARE.glob("playbooks/tasks/*.yml"), *SHARE.glob("roles/*/tasks/*.yml")]
    lists = [found for file in files for found in re.findall(r"tags: \[(.*?)\]", file.read_text())]
    assert {tag for one in lists for tag in one.split(", ")} == purpose.TAGS | {"always"}
