#!/usr/bin/python
# ruff: noqa: E402

from __future__ import annotations

DOCUMENTATION = """
module: cephrack_crush
short_description: Place hosts in the CRUSH tree, and make rules and erasure-code profiles
description:
  - Runs on a monitor host. Nothing is removed. A change of the tree is tried with osdmaptool first, and refused if it
    would take placement groups offline or fill an OSD.
author: The cephrack project (!UNKNOWN)
extends_documentation_fragment: [cephrack.ceph.host]
options:
  locations:
    description: By short host name, the names of the buckets above it by their type.
    type: dict
    default: {}
  rules:
    description: Named rules. One that exists is never changed.
    type: list
    elements: dict
    default: []
    suboptions:
      name:
        description: Its name.
        type: str
        required: true
      root:
        description: The bucket that it starts from.
        type: str
        default: default
      failure_domain:
        description: The CRUSH type that copies are spread over.
        type: str
        default: host
      device_class:
        description: The class of the OSDs that it uses.
        type: str
      profile:
        description: The erasure-code profile that it is made from.
        type: str
      default:
        description: Make it the rule of new pools that name none.
        type: bool
        default: false
  profiles:
    description: By name, the keys and values of erasure-code profiles.
    type: dict
    default: {}
  confirm:
    description: Allow a change of the tree that moves clients' data.
    type: bool
    default: false
  prove:
    description: Test each change against the cluster's maps. Only check mode can turn this off.
    type: bool
    default: true
"""

EXAMPLES = """
- name: Put two hosts in racks
  cephrack.ceph.cephrack_crush:
    locations:
      node1: {root: default, rack: r1}
      node2: {root: default, rack: r2}
"""

RETURN = """
drift:
  description: The differences, each with its C(subject) and the values C(wanted) and C(found).
  type: list
  returned: in check mode
"""

from ..module_utils.rack.core.converge import converge
from ..module_utils.rack.modules.cephrack_crush import ARGUMENTS, compare

if __name__ == "__main__":
    converge(ARGUMENTS, compare)
