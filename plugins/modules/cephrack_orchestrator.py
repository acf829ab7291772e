#!/usr/bin/python
# ruff: noqa: E402

from __future__ import annotations

DOCUMENTATION = """
module: cephrack_orchestrator
short_description: Give cephadm's orchestrator its hosts and services
description: Runs on a monitor host.
author: The cephrack project (!UNKNOWN)
extends_documentation_fragment: [cephrack.ceph.host]
options:
  step:
    description:
      - V(access) sets up the orchestrator's SSH access and the networks, after restarting this host's manager if it
        does not answer. V(services) adds the hosts, applies the services and waits for their daemons.
    type: str
    required: true
    choices: [access, services]
  user:
    description: For V(access), the user that the orchestrator logs in as.
    type: str
    default: root
  networks:
    description: For V(access), the values of C(public_network) and C(cluster_network).
    type: dict
    default: {}
  hosts:
    description: For V(services), each host's address by name.
    type: dict
    default: {}
  services:
    description: For V(services), the services.
    type: list
    elements: dict
    default: []
    suboptions:
      kind:
        description: The service type.
        type: str
        required: true
        choices: [mon, mgr, crash, mds, rgw]
      hosts:
        description: Its hosts by name, each with the monitor's address, or null for other types.
        type: dict
        default: {}
      cpus:
        description: The CPU limit of its containers.
        type: float
      port:
        description: The port of a gateway.
        type: int
      usual_filesystem:
        description: For metadata servers, make the file system C(cephfs) if the cluster has none.
        type: bool
        default: true
  timeout:
    description: Seconds to wait for each new host and each daemon.
    type: int
    default: 900
"""

EXAMPLES = """
- name: Add a host with a manager
  cephrack.ceph.cephrack_orchestrator:
    step: services
    hosts: {node2: 192.0.2.12}
    services:
      - {kind: mgr, hosts: {node2: null}}
"""

RETURN = """
user:
  description: The user that the orchestrator logs in as.
  type: str
  returned: for the step access
public_key:
  description: The orchestrator's public SSH key.
  type: str
  returned: for the step access
drift:
  description: The differences, each with its C(subject) and the values C(wanted) and C(found).
  type: list
  returned: in check mode
"""

from ..module_utils.rack.core.converge import converge
from ..module_utils.rack.modules.cephrack_orchestrator import ARGUMENTS, compare

if __name__ == "__main__":
    converge(ARGUMENTS, compare)
