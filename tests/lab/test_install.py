"""A site made by a cephrack that pip took from git. tests/lab/test_walkthrough.py starts from a wheel."""

from support.installing import Site

from cephrack.lab import inventory
from cephrack.lab.driver import fresh_lab
from cephrack.paths import SHARE


def test_an_installed_cephrack_deploys_a_new_site(tmp_path):
    site = Site(tmp_path, f"git+file://{SHARE}", "supermicro_9300")
    assert str(SHARE) not in (site.folder / "ansible.cfg").read_text() + (site.folder / "site.yml").read_text()
    assert "80 OSDs" in site.call("cephrack", "plan").output
    with (site.folder / "group_vars/supermicro_9300.yml").open("a") as profile:
        profile.write("\nrbd_concurrent_management_ops: 17\n")

    with fresh_lab("test", "--profile", "supermicro_9300", "--machine", "container") as lab:
        site.call("ansible-playbook", "-i", inventory.directory(), "site.yml").succeeded()
        assert lab.ceph("health")["status"] == "HEALTH_OK"
        assert lab.ssh("node1", "ceph config get client rbd_concurrent_management_ops").strip() == "17"
