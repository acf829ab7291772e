---
- name: Apply the Ceph options
  ansible.builtin.import_role:
    name: cephrack.ceph.ceph_options
  tags: [options]

- name: Restart everything to switch cephx or message checksums
  ansible.builtin.include_role:
    name: cephrack.ceph.ceph_options
    tasks_from: switch
    apply: {tags: [options]}
  when: plan.wire_restart and plan.runs_daemons
  tags: [options]

- name: Set up the CRUSH map, pools, file systems and S3
  ansible.builtin.import_tasks: storage.yml

- name: Set up the way in to the gateways
  ansible.builtin.include_role:
    name: cephrack.ceph.ceph_s3
    tasks_from: balancer
    apply: {tags: [s3]}
  when: plan.balancer | length > 0 or plan.had_balancer
  tags: [s3]

- name: Create the clients' keys
  ansible.builtin.include_role:
    name: cephrack.ceph.ceph_keys
    tasks_from: auth
    apply: {tags: [clients]}
  when: "'keys' in plan.parts"
  vars:
    ceph_keys_source: "{{ plan.admin }}"
  tags: [clients]

- name: Hand out the clients' keyrings
  ansible.builtin.include_role:
    name: cephrack.ceph.ceph_keys
    apply: {tags: [clients]}
  when: plan.keyrings | length > 0
  vars:
    ceph_keys_source: "{{ plan.admin }}"
    ceph_keys_wanted: "{{ plan.keyrings }}"
  tags: [clients]

- name: Set up the clients
  ansible.builtin.import_role:
    name: cephrack.ceph.ceph_client
  when: "'client' in plan.roles and plan.deploys"
  tags: [clients]

- name: Prove that the options are live
  ansible.builtin.import_tasks: prove.yml
  tags: [options]
