"""A cluster and a site of cephrack 0.1's, under this cephrack. tests/unit/promises has what needs no cluster."""

import shutil

import pytest
from support import cluster, installing

from cephrack.lab import inventory
from cephrack.lab.driver import BIN, fresh_lab
from cephrack.lab.shell import run, succeeds
from cephrack.paths import SHARE

RELEASE = "c03b93ac86069ce8b485f5350ed14ea15001f155"
PROFILE = "supermicro_9300"
EDIT = "\nrbd_concurrent_management_ops: 17\n"

pytestmark = pytest.mark.skipif(
    not succeeds("git", "-C", SHARE, "cat-file", "-e", RELEASE), reason="This clone lacks the commit of cephrack 0.1."
)


@pytest.fixture(scope="module")
def lab():
    with fresh_lab("test", "--profile", PROFILE, "--suite", "trixie") as lab:
        inventory.keep_to_0_1()
        yield lab


def settle(site):
    """Gives the site the lab's inventory, and an edit of its profile."""
    shutil.rmtree(site.folder / "inventory")
    shutil.copytree(inventory.directory(), site.folder / "inventory")
    with (site.folder / f"group_vars/{PROFILE}.yml").open("a") as profile:
        profile.write(EDIT)


@pytest.fixture(scope="module")
def old(lab, tmp_path_factory):
    site = installing.Site.installed(tmp_path_factory.mktemp("old"), f"git+file://{SHARE}@{RELEASE}", PROFILE)
    settle(site)
    site.call("ansible-playbook", "site.yml").succeeded()
    cluster.store_data(lab)
    run(site.tools / "pip", "install", "--no-compile", "--no-deps", f"git+file://{SHARE}", timeout=600)
    return site


def assert_untouched(lab, site):
    before = cluster.processes(lab)
    assert site.call("ansible-playbook", "site.yml").succeeded().changed == 0
    assert "Nothing differs" in site.call("ansible-playbook", "playbooks/audit.yml").succeeded().output
    assert cluster.restarted_since(lab, before) == set()
    assert lab.ceph("health")["status"] == "HEALTH_OK"
    assert lab.ssh("node1", "ceph config get client rbd_concurrent_management_ops").strip() == "17"
    cluster.assert_data_intact(lab)


def test_the_old_site_works_as_it_is_after_an_upgrade_in_place(lab, old):
    assert str(old.tools.parent) in (old.folder / "site.yml").read_text()
    assert "0.1" not in old.call("cephrack", "--version").succeeded().output
    assert_untouched(lab, old)


def test_a_new_site_is_cloned_and_run_with_another_environment(lab, old, tmp_path):
    new = installing.Site(old.tools, tmp_path)
    new.call("cephrack", "init", "site", "--profile", PROFILE).succeeded()
    new.folder = tmp_path / "site"
    assert "80 OSDs" in new.call("cephrack", "plan").output
    settle(new)
    git = ("git", "-C", new.folder, "-c", "user.name=test", "-c", "user.email=test@lab.invalid")
    for command in (["init"], ["add", "."], ["commit", "--message=Site"], ["clone", ".", tmp_path / "elsewhere/rack"]):
        run(*git, *command)
    shutil.rmtree(new.folder)
    shutil.rmtree(old.tools.parent)
    assert_untouched(lab, installing.Site(BIN, tmp_path / "elsewhere/rack"))
