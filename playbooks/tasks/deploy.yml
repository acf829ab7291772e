---
# Each step runs only where the probe found something missing, so on a finished cluster none does but cephadm's last.
- name: Tell the hosts where the monitors are
  ansible.builtin.import_role:
    name: cephrack.ceph.ceph_options
    tasks_from: conf
  when: plan.deploying and plan.runs_daemons
  vars:
    ceph_options_conf: "{{ plan.conf_now.present }}"
    ceph_options_conf_absent: "{{ plan.conf_now.absent }}"

- name: Bring up the monitors
  ansible.builtin.import_role:
    name: cephrack.ceph.engine_packages
    tasks_from: monitors
  when: "'mon' in plan.own_daemons"

- name: Bootstrap with cephadm
  ansible.builtin.include_role:
    name: cephrack.ceph.engine_cephadm
    tasks_from: bootstrap
  when: plan.deploying and plan.container | length > 0

- name: Set the options before any OSD is made
  ansible.builtin.import_role:
    name: cephrack.ceph.ceph_options
    tasks_from: database
  when: plan.deploying and plan.monitors_first

- name: Put the hosts in their racks before any OSD is made
  ansible.builtin.include_role:
    name: cephrack.ceph.ceph_crush
  when: plan.deploying and plan.monitors_first and 'locations' in plan.parts
  vars:
    ceph_crush_rules: []
    ceph_crush_profiles: {}

- name: Hand out the keys, and bring up the managers and OSDs that run from packages
  ansible.builtin.import_role:
    name: cephrack.ceph.engine_packages
    tasks_from: daemons
  when: plan.deploying and plan.monitors_first

- name: Create the daemons with cephadm
  ansible.builtin.include_role:
    name: cephrack.ceph.engine_cephadm
    tasks_from: daemons
  when: plan.container | length > 0
  vars:
    engine_cephadm_orchestrator: "{{ cluster_wide.orchestrator | combine({'last': []}) }}"

- name: Make what new metadata servers and gateways need
  ansible.builtin.include_tasks:
    file: storage.yml
    apply: {tags: [daemons]}
  when: plan.starting_services and not plan.is_upstream and not ansible_check_mode
  vars:
    ceph_filesystems_served: false

- name: Start the metadata servers and gateways that run from packages
  ansible.builtin.include_role:
    name: cephrack.ceph.engine_packages
    tasks_from: services
  when: plan.starts | length > 0

- name: Place the metadata servers and gateways with cephadm
  ansible.builtin.include_role:
    name: cephrack.ceph.engine_cephadm
    tasks_from: services
  when: plan.container | length > 0

- name: Create the daemons with ceph-ansible
  ansible.builtin.include_role:
    name: cephrack.ceph.engine_ceph_ansible
  when: plan.upstream_creates

- name: Hand out the remaining keys
  ansible.builtin.include_role:
    name: cephrack.ceph.ceph_keys
  when: not plan.monitors_first and plan.own_keys | length > 0
  vars:
    ceph_keys_wanted: "{{ plan.own_keys }}"
    ceph_keys_source: "{{ plan.admin }}"

- name: Plan again, now that the OSDs to pin have their ids
  ansible.builtin.include_role:
    name: cephrack.ceph.cluster_plan
  vars:
    cluster_plan_operation: "{{ plan.operation }}"
  when: plan.pinning_new_osds and not ansible_check_mode
