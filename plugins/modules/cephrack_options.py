#!/usr/bin/python
# ruff: noqa: E402

from __future__ import annotations

DOCUMENTATION = """
module: cephrack_options
short_description: Set options in the configuration database
description:
  - Runs on a monitor host. An option that cephrack set earlier and that is dropped gets its earlier value back.
author: The cephrack project (!UNKNOWN)
extends_documentation_fragment: [cephrack.ceph.host]
options:
  sections:
    description: Options by section or mask.
    type: dict
    required: true
  secrets:
    description: More options in the same form, whose values stay out of the output.
    type: dict
    default: {}
  at_start:
    description: For each option that is read only at start, the daemon types that must restart for it.
    type: dict
    default: {}
  conf:
    description: Where cephadm runs the daemons, options by section that it must keep in their C(ceph.conf).
    type: dict
  unseen:
    description: The options in O(at_start) whose new value a daemon reports before it has any effect.
    type: list
    elements: str
    default: []
"""

EXAMPLES = """
- name: Set the OSDs' options
  cephrack.ceph.cephrack_options:
    sections:
      osd: {osd_max_scrubs: 2}
"""

RETURN = """
owed:
  description:
    - The changes that need a restart which a daemon's running values do not show, for
      M(cephrack.ceph.cephrack_verify_options).
  type: list
  returned: success
change:
  description: The change's number in the cluster's history.
  type: int
  returned: when an option that is no secret has changed
drift:
  description: The differences, each with its C(subject) and the values C(wanted) and C(found).
  type: list
  returned: in check mode
"""

from ..module_utils.rack.core.converge import converge
from ..module_utils.rack.modules.cephrack_options import ARGUMENTS, compare

if __name__ == "__main__":
    converge(ARGUMENTS, compare)
