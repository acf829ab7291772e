#!/usr/bin/python
# ruff: noqa: E402

from __future__ import annotations

DOCUMENTATION = """
module: cephrack_ceph_conf
short_description: Set and remove options in ceph.conf
description: Keeps the rest of the file, and refuses a file that names another fsid than O(present) does.
author: The cephrack project (!UNKNOWN)
extends_documentation_fragment: [cephrack.ceph.host]
options:
  present:
    description: Options by section.
    type: dict
    required: true
  absent:
    description: The names of options to remove, by section.
    type: dict
    default: {}
  options:
    description:
      - The names in O(present) that get their earlier value back when they are dropped, each with the daemon types that
        must restart for it.
      - These are also written to the C(ceph.conf) of each daemon in a container.
    type: dict
    default: {}
"""

EXAMPLES = """
- name: Name the monitors
  cephrack.ceph.cephrack_ceph_conf:
    present:
      global:
        fsid: "{{ fsid }}"
        mon_host: 192.0.2.11,192.0.2.12,192.0.2.13
"""

RETURN = """
drift:
  description: The differences, each with its C(subject) and the values C(wanted) and C(found).
  type: list
  returned: in check mode
"""

from ..module_utils.rack.core.converge import converge
from ..module_utils.rack.modules.cephrack_ceph_conf import ARGUMENTS, compare

if __name__ == "__main__":
    converge(ARGUMENTS, compare)
