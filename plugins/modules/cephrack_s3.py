#!/usr/bin/python
# ruff: noqa: E402

from __future__ import annotations

DOCUMENTATION = """
module: cephrack_s3
short_description: Set up the gateways' zone, its first users and a self-signed certificate
description:
  - Runs on a monitor host. No user is ever removed, and no secret is returned. A zone that has buckets keeps its
    pools.
author: The cephrack project (!UNKNOWN)
extends_documentation_fragment: [cephrack.ceph.host]
options:
  zone:
    description: The gateways' zone.
    type: str
    default: default
  data_pool:
    description: The pool for new buckets' data.
    type: str
    default: default.rgw.buckets.data
  index_pool:
    description: The pool for new buckets' indexes.
    type: str
    default: default.rgw.buckets.index
  users:
    description: The users.
    type: list
    elements: dict
    default: []
    suboptions:
      name:
        description: Its id.
        type: str
        required: true
      display_name:
        description: Its display name.
        type: str
      quota_bytes:
        description: The most that it may store.
        type: int
      access_key:
        description: An access key that it must have. Without one, Ceph makes it.
        type: str
      secret_key:
        description: The secret of that access key.
        type: str
  self_signed:
    description: The addresses and DNS names of a self-signed certificate to keep in the cluster.
    type: list
    elements: str
    default: []
  confirm:
    description: Allow an access key to get another secret.
    type: bool
    default: false
"""

EXAMPLES = """
- name: Make a user for backups
  cephrack.ceph.cephrack_s3:
    users:
      - {name: backup}
"""

RETURN = """
drift:
  description: The differences, each with its C(subject) and the values C(wanted) and C(found).
  type: list
  returned: in check mode
"""

from ..module_utils.rack.core.converge import converge
from ..module_utils.rack.modules.cephrack_s3 import ARGUMENTS, compare

if __name__ == "__main__":
    converge(ARGUMENTS, compare)
