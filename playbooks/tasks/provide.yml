---
- name: Set up the network
  ansible.builtin.include_role:
    name: cephrack.ceph.host_network
    apply: {tags: [network]}
  when: plan.network.managed
  tags: [network]

- name: Open the firewall
  ansible.builtin.include_role:
    name: cephrack.ceph.host_firewall
    apply: {tags: [firewall]}
  when: plan.firewall | length > 0
  tags: [firewall]

- name: Enable EPEL and CRB
  ansible.builtin.include_role:
    name: cephrack.ceph.engine_packages
    tasks_from: extras
    apply: {tags: [packages]}
  when: plan.todo.repositories | length > 0
  tags: [packages]

- name: Install Ceph
  ansible.builtin.include_role:
    name: cephrack.ceph.engine_packages
    tasks_from: install
    apply: {tags: [packages]}
  when: plan.own_packages | length > 0
  tags: [packages]

- name: Install Ceph with ceph-ansible
  ansible.builtin.include_role:
    name: cephrack.ceph.engine_ceph_ansible
    tasks_from: install
    apply: {tags: [packages]}
  when: plan.is_upstream and plan.installing
  tags: [packages]

- name: Get Ceph's container image
  ansible.builtin.include_role:
    name: cephrack.ceph.engine_cephadm
    tasks_from: image
    apply: {tags: [packages]}
  when: plan.image | length > 0
  tags: [packages]
