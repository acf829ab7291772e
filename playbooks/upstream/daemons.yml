---
# Run by the engine_ceph_ansible role, with ceph-ansible's roles on the path. Its facts are worked out only
# once. ceph-handler is never loaded, so nothing can restart a daemon, and ceph.conf stays cephrack's.
- name: Gather facts
  hosts: cephrack_mons:cephrack_working
  become: true
  any_errors_fatal: true
  gather_subset: [all, "!facter", "!ohai"]
  tasks: []

- name: Create the monitors and managers
  hosts: cephrack_working
  gather_facts: false
  become: true
  any_errors_fatal: true
  environment:
    NEEDRESTART_SUSPEND: "1"
  vars:
    mgr_group_name: cephrack_new_mgrs
    rgw_group_name: cephrack_new_rgws
  tasks:
    - name: Load the defaults
      ansible.builtin.include_role:
        name: ceph-defaults
        public: true

    - name: Work out upstream's facts
      ansible.builtin.include_role:
        name: ceph-facts

    - name: Create the monitors
      ansible.builtin.include_role:
        name: ceph-mon
      when: "'cephrack_new_mons' in group_names"

    - name: Set the options before any OSD is made
      ansible.builtin.include_role:
        name: cephrack.ceph.ceph_options
        tasks_from: database
      vars:
        ceph_options_admin: "{{ groups.cephrack_mons[0] }}"
        ceph_options_database: "{{ lookup('cephrack.ceph.cephrack_plan', 'cluster').database }}"
        ceph_options_at_start: "{{ lookup('cephrack.ceph.cephrack_plan', 'host').at_start }}"
      when: not lookup('cephrack.ceph.cephrack_plan', 'host').monitors_first

    - name: Put the hosts in their racks before any OSD is made
      ansible.builtin.include_role:
        name: cephrack.ceph.ceph_crush
      when: not lookup('cephrack.ceph.cephrack_plan', 'host').monitors_first and 'locations' in lookup('cephrack.ceph.cephrack_plan', 'host').parts
      vars:
        ceph_crush_admin: "{{ groups.cephrack_mons[0] }}"
        ceph_crush_locations: "{{ lookup('cephrack.ceph.cephrack_plan', 'cluster').crush.locations }}"

    - name: Create the managers
      ansible.builtin.include_tasks: managers.yml
      when: "'cephrack_new_mgrs' in group_names"

- name: Create the OSDs
  hosts: cephrack_new_osds
  gather_facts: false
  become: true
  any_errors_fatal: true
  tasks:
    - name: Load the defaults
      ansible.builtin.include_role:
        name: ceph-defaults
        public: true

    - name: Create the OSDs
      ansible.builtin.import_tasks: osds.yml

- name: Make what new metadata servers and gateways need
  hosts: cephrack_new_mdss:cephrack_new_rgws
  gather_facts: false
  become: true
  any_errors_fatal: true
  vars_files: [../vars/plan.yml]
  tasks:
    - name: Set up the CRUSH map, pools, file systems and S3
      ansible.builtin.import_tasks: ../tasks/storage.yml
      vars:
        ceph_filesystems_served: false

- name: Create the metadata servers and gateways
  hosts: cephrack_new_mdss:cephrack_new_rgws
  gather_facts: false
  become: true
  any_errors_fatal: true
  environment:
    NEEDRESTART_SUSPEND: "1"
  vars:
    rgw_group_name: cephrack_new_rgws
  tasks:
    - name: Load the defaults
      ansible.builtin.include_role:
        name: ceph-defaults
        public: true

    - name: Create the metadata servers, without upstream's file system
      ansible.builtin.include_role:
        name: ceph-mds
        tasks_from: "{{ __step }}"
      loop: [common, non_containerized]
      loop_control:
        loop_var: __step
      when: "'cephrack_new_mdss' in group_names"

    - name: Give the gateways their addresses, with upstream's ceph.conf written aside
      ansible.builtin.include_role:
        name: ceph-config
      vars:
        ceph_conf_key_directory: /var/lib/ceph/tmp
        osd_group_name: cephrack_none
        running_mon: "{{ groups.cephrack_mons[0] }}"
      when: "'cephrack_new_rgws' in group_names"

    - name: Create the gateways
      ansible.builtin.include_role:
        name: ceph-rgw
      when: "'cephrack_new_rgws' in group_names"
