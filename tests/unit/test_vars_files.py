"""Ansible reads a play's vars_files for each host and task, in the way that `read` does."""

import pytest
from ansible.parsing.dataloader import DataLoader

from ansible_collections.cephrack.ceph.plugins.vars.cephrack_site import VarsModule
from cephrack.paths import SHARE


@pytest.mark.parametrize("name", ["plan.yml", "audit.yml"])
def test_the_playbooks_variables_are_parsed_once(name):
    def read():
        return loader.load_from_file(str(SHARE / "playbooks/vars" / name), unsafe=True, cache="vaulted")

    loader = DataLoader()
    assert read() is not read()
    VarsModule().get_vars(loader, str(SHARE / "playbooks"), [])
    assert read() is read()
