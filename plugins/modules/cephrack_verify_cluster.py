#!/usr/bin/python
# ruff: noqa: E402

from __future__ import annotations

DOCUMENTATION = """
module: cephrack_verify_cluster
short_description: Wait until the cluster is healthy and as planned
description:
  - Runs on a monitor host, and fails if the time runs out.
  - In check mode it only reports. If a new pool could explain all that is wrong, it first waits up to 30 s.
author: The cephrack project (!UNKNOWN)
extends_documentation_fragment: [cephrack.ceph.host, cephrack.ceph.host.waiting]
options:
  expect:
    description: What the cluster must have.
    type: dict
    default: {}
    suboptions:
      monitors:
        description: The names in the quorum.
        type: list
        elements: str
        default: []
      managers:
        description: The names of the managers.
        type: list
        elements: str
        default: []
      gateways:
        description: The short names of the hosts that must have a gateway.
        type: list
        elements: str
        default: []
      osds:
        description: The number of OSDs that are up and in, by short host name.
        type: dict
        default: {}
      rbd_pool:
        description: A pool in which to write, read and remove an image.
        type: str
      accept:
        description: Health checks that do not count.
        type: list
        elements: str
        default: []
  timeout:
    description: Seconds to wait.
    type: int
    default: 600
"""

EXAMPLES = """
- name: Verify the cluster
  cephrack.ceph.cephrack_verify_cluster:
    expect:
      monitors: [node1, node2, node3]
      rbd_pool: rbd
"""

RETURN = """
summary:
  description: Lines that describe the cluster.
  type: list
  returned: success
drift:
  description: The differences, each with its C(subject) and the values C(wanted) and C(found).
  type: list
  returned: in check mode
"""

from ..module_utils.rack.core.converge import converge
from ..module_utils.rack.modules.cephrack_verify_cluster import ARGUMENTS, compare

if __name__ == "__main__":
    converge(ARGUMENTS, compare)
