#!/usr/bin/python
# ruff: noqa: E402

from __future__ import annotations

DOCUMENTATION = """
module: cephrack_pools
short_description: Create and adjust pools
description:
  - Runs on a monitor host. No pool is ever deleted. A change that would take placement groups offline is refused.
author: The cephrack project (!UNKNOWN)
extends_documentation_fragment: [cephrack.ceph.host]
options:
  pools:
    description: The pools.
    type: list
    elements: dict
    required: true
    suboptions:
      name:
        description: The pool's name.
        type: str
        required: true
      size:
        description: The number of replicas.
        type: int
        default: 3
      min_size:
        description: The replicas or chunks that I/O needs.
        type: int
      pg_num:
        description: The number of placement groups. With it, the autoscaler is off for the pool.
        type: int
      erasure:
        description: Makes it an erasure-coded pool.
        type: dict
        suboptions:
          k:
            description: The number of data chunks.
            type: int
          m:
            description: The number of coding chunks.
            type: int
          chunks_per_domain:
            description: The chunks in each failure domain.
            type: int
            default: 1
      failure_domain:
        description: The CRUSH type that replicas are spread over.
        type: str
      device_class:
        description: The class of the OSDs that it uses.
        type: str
      application:
        description: The application to enable.
        type: str
        default: rbd
      implied:
        description:
          - Those of C(size) and C(min_size) that have their usual value because the site does not set them.
          - With C(rule_name) or C(optimized) here, that counts for a new pool only.
        type: list
        elements: str
        default: []
      rule_name:
        description: The CRUSH rule to use, in place of a failure domain and a class.
        type: str
      erasure_profile:
        description: The erasure-code profile for a new pool, in place of one that is made for it.
        type: str
      optimized:
        description: Turn on Tentacle's optimizations of erasure coding, which cannot be turned off.
        type: bool
        default: false
      quota_bytes:
        description: The most bytes that it may hold; 0 for no limit.
        type: int
      quota_objects:
        description: The most objects that it may hold; 0 for no limit.
        type: int
      properties:
        description: The settings of compression and of the autoscaler, by the names of C(ceph osd pool set).
        type: dict
        default: {}
      data_pool:
        description: The pool that holds the data of its new RBD images.
        type: str
  locations:
    description: For check mode, what M(cephrack.ceph.cephrack_crush) will have been given by then.
    type: dict
    default: {}
  rules:
    description: For check mode, the rules that M(cephrack.ceph.cephrack_crush) will have made by then.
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
  confirm:
    description:
      - Allow another rule that moves data, and a dropped setting's way back if it moves data or lowers C(min_size).
    type: bool
    default: false
  prove:
    description:
      - Test each change against the cluster's maps. Turn it off where OSDs are being made.
      - Only check mode then goes without. A real run waits for the new OSDs, and tests the changes all the same.
    type: bool
    default: true
"""

EXAMPLES = """
- name: Create a pool for RBD
  cephrack.ceph.cephrack_pools:
    pools:
      - {name: rbd, size: 3, min_size: 2, pg_num: 128}
"""

RETURN = """
drift:
  description: The differences, each with its C(subject) and the values C(wanted) and C(found).
  type: list
  returned: in check mode
"""

from ..module_utils.rack.core.converge import converge
from ..module_utils.rack.modules.cephrack_pools import ARGUMENTS, compare

if __name__ == "__main__":
    converge(ARGUMENTS, compare)
