#!/usr/bin/python
# ruff: noqa: E402

from __future__ import annotations

DOCUMENTATION = """
module: cephrack_verify_options
short_description: Check the options that a host's daemons run with
description:
  - Reads them from each daemon's admin socket and removes injected values that differ. Outside check mode it fails on
    any other difference that no restart would remove.
author: The cephrack project (!UNKNOWN)
extends_documentation_fragment: [cephrack.ceph.host]
options:
  sections:
    description: Options by section or mask.
    type: dict
    required: true
  at_start:
    description: For each option that is read only at start, the daemon types that must restart for it.
    type: dict
    default: {}
  owed:
    description: The C(owed) that M(cephrack.ceph.cephrack_options) returned.
    type: list
    elements: dict
    default: []
  restarted:
    description: Fail if a daemon still needs a restart.
    type: bool
    default: false
"""

EXAMPLES = """
- name: Check the OSDs' options
  cephrack.ceph.cephrack_verify_options:
    sections:
      osd: {osd_max_scrubs: 2}
"""

RETURN = """
awaiting:
  description: The daemons that need a restart.
  type: list
  returned: success
drift:
  description: The differences, each with its C(subject) and the values C(wanted) and C(found).
  type: list
  returned: in check mode
"""

from ..module_utils.rack.core.converge import converge
from ..module_utils.rack.modules.cephrack_verify_options import ARGUMENTS, compare

if __name__ == "__main__":
    converge(ARGUMENTS, compare)
