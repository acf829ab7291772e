#!/usr/bin/python
# ruff: noqa: E402

from __future__ import annotations

DOCUMENTATION = """
module: cephrack_containers
short_description: Prepare a host for cephadm, or check its containers' CPU limits
description: The host's side of the cephadm engine. M(cephrack.ceph.cephrack_orchestrator) is the cluster's side.
author: The cephrack project (!UNKNOWN)
extends_documentation_fragment: [cephrack.ceph.host]
options:
  step:
    description:
      - V(prepare) authorizes the orchestrator's SSH key, records the CPU limits, starts stopped daemons other than
        OSDs, and restarts a manager that does not answer.
      - V(limits) records a pending restart for each daemon whose container has another CPU limit than O(cpus).
    type: str
    required: true
    choices: [prepare, limits]
  fsid:
    description: The cluster's fsid.
    type: str
    required: true
  user:
    description: The user that the orchestrator logs in as.
    type: str
    default: root
  public_key:
    description: The orchestrator's public SSH key. If it is empty, no key is authorized.
    type: str
    default: ""
  cpus:
    description: The CPU limit by daemon type, or null for none.
    type: dict
    default: {}
  timeout:
    description: Seconds that V(limits) waits for the monitor to run with its limit.
    type: int
    default: 900
"""

EXAMPLES = """
- name: Start stopped daemons and record the OSDs' CPU limit
  cephrack.ceph.cephrack_containers:
    step: prepare
    fsid: "{{ fsid }}"
    cpus: {osd: 4}
"""

RETURN = """
drift:
  description: The differences, each with its C(subject) and the values C(wanted) and C(found).
  type: list
  returned: in check mode
"""

from ..module_utils.rack.core.converge import converge
from ..module_utils.rack.modules.cephrack_containers import ARGUMENTS, compare

if __name__ == "__main__":
    converge(ARGUMENTS, compare)
