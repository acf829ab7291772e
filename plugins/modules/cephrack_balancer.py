#!/usr/bin/python
# ruff: noqa: E402

from __future__ import annotations

DOCUMENTATION = """
module: cephrack_balancer
short_description: Run haproxy and keepalived in front of Ceph's gateways
description:
  - They get units and files of their own, beside those of the packages. Missing packages are installed.
author: The cephrack project (!UNKNOWN)
extends_documentation_fragment: [cephrack.ceph.host]
options:
  balancer:
    description: This host's balancer. Without an address, one from an earlier run is removed.
    type: dict
    default: {}
    suboptions:
      address:
        description: The address that it listens on; for a shared one, with an optional prefix length.
        type: str
      port:
        description: The port that it listens on.
        type: int
        default: 443
      gateways:
        description: By host, each gateway's address and port.
        type: dict
        default: {}
      tls:
        description: Whether it serves TLS.
        type: bool
        default: false
      interface:
        description: The link of a shared address. With one, keepalived runs too.
        type: str
      source:
        description: This host's own address on that link.
        type: str
      peers:
        description: The other hosts' addresses on that link.
        type: list
        elements: str
        default: []
      router_id:
        description: The VRRP router id, which nothing else on the link may have.
        type: int
        default: 51
  certificate:
    description: The certificate chain and its key, as PEM.
    type: str
  digest:
    description: For check mode without O(certificate), the SHA-256 of that.
    type: str
"""

EXAMPLES = """
- name: Share one address between two gateways
  cephrack.ceph.cephrack_balancer:
    balancer:
      address: 192.0.2.100
      port: 80
      gateways: {node1: "192.0.2.11:8080", node2: "192.0.2.12:8080"}
      interface: eth0
      source: 192.0.2.11
      peers: [192.0.2.12]
"""

RETURN = """
drift:
  description: The differences, each with its C(subject) and the values C(wanted) and C(found).
  type: list
  returned: in check mode
"""

from ..module_utils.rack.core.converge import converge
from ..module_utils.rack.modules.cephrack_balancer import ARGUMENTS, compare

if __name__ == "__main__":
    converge(ARGUMENTS, compare)
