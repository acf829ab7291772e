# ruff: noqa: E402
DOCUMENTATION = """
name: cephrack_plan
short_description: Read the plan of this run
description: The plan is empty until the role C(cephrack.ceph.cluster_plan) has run. It can hold secrets.
author: The cephrack project (!UNKNOWN)
requirements:
  - The Python package cephrack, in the collection's version
options:
  _terms:
    description:
      - V(host) is this host's part of the plan, and V(cluster) the whole cluster's.
      - V(outdated) is true once a role has changed what the probes found, and V(probed) once any host has answered.
      - V(idle) names the stages of C(site.yml) in which M(cephrack.ceph.cephrack_compare) has found nothing to do.
    type: list
    elements: str
    required: true
"""

EXAMPLES = """
- name: Show the host's OSDs
  ansible.builtin.debug:
    msg: "{{ lookup('cephrack.ceph.cephrack_plan', 'host').osds }}"
"""

RETURN = """
_raw:
  description: A dictionary for V(host) and V(cluster), a list for V(idle), and a boolean for the others.
  type: list
  elements: raw
"""

from typing import Any

from ansible.plugins.lookup import LookupBase

from ansible_collections.cephrack.ceph.plugins.plugin_utils import package

with package.importing():
    from cephrack.run import comparing, store


class LookupModule(LookupBase):
    def run(self, terms: list[str], variables: dict[str, Any], **kwargs: Any) -> list[Any]:
        package.require()
        if terms == ["probed"]:
            return [bool(store.names("probe"))]
        if terms == ["idle"]:
            return [comparing.idle_stages(variables["ansible_play_batch"])]
        host = str(variables["inventory_hostname"])
        places = {"host": ("host", host), "cluster": ("cluster", "plan"), "outdated": ("cluster", "outdated")}
        return [store.load(*places[term]) or (False if term == "outdated" else {}) for term in terms]
