# ruff: noqa: E402
DOCUMENTATION = """
name: cephrack_site
short_description: Show the collection's plays the variables beside the site's playbook
description:
  - Ansible hides the C(group_vars) and C(host_vars) beside a playbook from the plays that it imports. This plugin
    gives them to the collection's plays, and to no others. The collection's playbooks load it themselves.
  - Profiles are left out, since here they would beat the inventory. The planner reads those itself, and ceph-ansible
    is shown what it made of them and of the outer play's variables.
author: The cephrack project (!UNKNOWN)
requirements:
  - The Python package cephrack, in the collection's version
"""

EXAMPLES = """
# The imported plays see group_vars/all.yml beside this playbook.
- name: Deploy Ceph
  ansible.builtin.import_playbook: cephrack.ceph.site
"""

import os
from functools import cache
from pathlib import Path
from typing import Any

from ansible import context
from ansible.inventory.host import Host
from ansible.plugins.vars.host_group_vars import VarsModule as FileVars

from ansible_collections.cephrack.ceph.plugins.plugin_utils import package

with package.importing():
    from cephrack.inventory import profiles, site
    from cephrack.paths import is_shipped
    from cephrack.run import store
    from cephrack.run.ceph_ansible import unseen


@cache
def _is_ours(path: str) -> bool:
    return is_shipped(path, "playbooks")


@cache
def _directories() -> list[Path]:
    return site.playbook_directories(context.CLIARGS.get("inventory") or (), site.playbook_directory())


def _load(loader: Any, file: object) -> Any:
    return loader.load_from_file(str(file), cache="all", unsafe=True, trusted_as_template=True)


@cache
def _keep_vars_files(loader: Any, path: str) -> None:
    """Ansible parses a play's vars_files anew for each host and task, unless the loader has them in its cache."""
    for file in Path(path).glob("vars/*.yml"):
        _load(loader, file)


class VarsModule(FileVars):
    REQUIRES_ENABLED = False

    def get_vars(self, loader: Any, path: str, entities: Any, cache: bool = True) -> dict[str, Any]:
        found: dict[str, Any] = {}
        # The first task reports a problem with the package. Other playbooks can still run.
        if package.problem() or not _is_ours(str(path)):
            return found
        _keep_vars_files(loader, str(path))
        listed = entities if isinstance(entities, list) else [entities]
        for directory in _directories():
            found |= super().get_vars(loader, str(directory), listed, cache)
        for host in listed if store.ENVIRONMENT in os.environ else ():
            if isinstance(host, Host) and unseen.file(host.name).exists():
                found |= _load(loader, unseen.file(host.name))
        return found

    def load_found_files(self, loader: Any, data: Any, found_files: list[str]) -> Any:
        def is_profile(file: str) -> bool:
            return "group_vars" in Path(file).parts and profiles.MARK in (_load(loader, file) or ())

        return super().load_found_files(loader, data, [file for file in found_files if not is_profile(file)])

    def get_option(self, option: str, hostvars: Any = None) -> None:
        return None
