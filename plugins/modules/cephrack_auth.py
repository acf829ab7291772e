#!/usr/bin/python
# ruff: noqa: E402

from __future__ import annotations

DOCUMENTATION = """
module: cephrack_auth
short_description: Create clients' keys, and set their capabilities
description:
  - Runs on a monitor host. No key is ever removed, and no secret is returned.
author: The cephrack project (!UNKNOWN)
extends_documentation_fragment: [cephrack.ceph.host]
options:
  keys:
    description: The keys.
    type: list
    elements: dict
    required: true
    suboptions:
      name:
        description: Its name, such as client.app.
        type: str
        required: true
      caps:
        description: All of its capabilities, by service.
        type: dict
        required: true
      secret:
        description: Its secret. Without one, Ceph makes it.
        type: str
  confirm:
    description: Allow a key to lose a capability, or to get another secret.
    type: bool
    default: false
"""

EXAMPLES = """
- name: Make a key for one pool
  cephrack.ceph.cephrack_auth:
    keys:
      - name: client.app
        caps: {mon: profile rbd, osd: profile rbd pool=app}
"""

RETURN = """
drift:
  description: The differences, each with its C(subject) and the values C(wanted) and C(found).
  type: list
  returned: in check mode
"""

from ..module_utils.rack.core.converge import converge
from ..module_utils.rack.modules.cephrack_auth import ARGUMENTS, compare

if __name__ == "__main__":
    converge(ARGUMENTS, compare)
