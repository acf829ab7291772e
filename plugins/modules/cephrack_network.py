#!/usr/bin/python
# ruff: noqa: E402

from __future__ import annotations

DOCUMENTATION = """
module: cephrack_network
short_description: Set up bonds, VLANs and addresses, with a rollback
description:
  - The action plugin of this name applies the change and then confirms it over a new connection. The host rolls back a
    change that is not confirmed.
author: The cephrack project (!UNKNOWN)
extends_documentation_fragment: [cephrack.ceph.host]
options:
  interfaces:
    description: The links. One that is dropped goes back to the host's own configuration.
    type: list
    elements: dict
    required: true
    suboptions:
      name:
        description: The link's name.
        type: str
        required: true
      members:
        description: Makes it a bond of these links.
        type: list
        elements: str
        default: []
      bond_options:
        description: The kernel's bond options, with names rather than numbers as values.
        type: dict
        default: {}
      link:
        description: Makes it a VLAN on this link, which must be listed too.
        type: str
      vlan:
        description: The VLAN's number.
        type: int
      mtu:
        description: Its MTU, and that of its members.
        type: int
      addresses:
        description: Addresses with their prefix length.
        type: list
        elements: str
        default: []
      gateway:
        description: The default gateway.
        type: str
      dns:
        description: Name servers.
        type: list
        elements: str
        default: []
  backend:
    description: What keeps the configuration.
    type: str
    default: auto
    choices: [auto, networkd, netplan, networkmanager]
  rollback_seconds:
    description: How long the host waits for the confirmation.
    type: int
    default: 120
  disturb:
    description: Allow a change while Ceph daemons run on the host.
    type: bool
    default: false
  inspect:
    description: Wait for the pending change and compare the links, without confirming it. The action plugin sets this.
    type: bool
    default: false
  confirm:
    description: Confirm the pending change. The action plugin sets this.
    type: bool
    default: false
"""

EXAMPLES = """
- name: Bond two links
  cephrack.ceph.cephrack_network:
    interfaces:
      - name: bond0
        members: [ens1f0, ens1f1]
        bond_options: {mode: 802.3ad}
        mtu: 9000
        addresses: [192.0.2.11/24]
"""

RETURN = """
drift:
  description: The differences, each with its C(subject) and the values C(wanted) and C(found).
  type: list
  returned: in check mode
"""

from ..module_utils.rack.core.converge import converge
from ..module_utils.rack.modules.cephrack_network import ARGUMENTS, compare

if __name__ == "__main__":
    converge(ARGUMENTS, compare)
