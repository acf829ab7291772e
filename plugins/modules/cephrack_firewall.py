#!/usr/bin/python
# ruff: noqa: E402

from __future__ import annotations

DOCUMENTATION = """
module: cephrack_firewall
short_description: Open TCP ports in firewalld or ufw
description: Changes nothing if neither is running.
author: The cephrack project (!UNKNOWN)
extends_documentation_fragment: [cephrack.ceph.host]
options:
  ports:
    description:
      - Ports, ranges such as V(6800-7568), or V(vrrp) for that protocol.
      - One that the module opened and that is dropped is closed again.
    type: list
    elements: str
    required: true
  networks:
    description: The networks on which this host listens.
    type: list
    elements: str
    required: true
"""

EXAMPLES = """
- name: Open a monitor's ports
  cephrack.ceph.cephrack_firewall:
    ports: ["3300", "6789"]
    networks: [192.0.2.0/24]
"""

RETURN = """
drift:
  description: The differences, each with its C(subject) and the values C(wanted) and C(found).
  type: list
  returned: in check mode
"""

from ..module_utils.rack.core.converge import converge
from ..module_utils.rack.modules.cephrack_firewall import ARGUMENTS, compare

if __name__ == "__main__":
    converge(ARGUMENTS, compare)
