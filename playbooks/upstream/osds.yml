---
# ceph-osd's own tasks but for its sysctls, and for starting once more the OSDs that ceph-volume has started.
- name: Give the host its directories and keys
  ansible.builtin.include_role:
    name: ceph-osd
    tasks_from: common.yml

- name: Set noup, so that the new OSDs join together
  ansible.builtin.command: ceph osd set noup
  delegate_to: "{{ groups.cephrack_mons[0] }}"
  run_once: true
  changed_when: true

- name: Run ceph-volume
  ansible.builtin.include_role:
    name: ceph-osd
    tasks_from: scenarios/lvm.yml
    apply:
      # Otherwise systemd reloads twice for each OSD.
      environment: {SYSTEMCTL_INSTALL_CLIENT_SIDE: "1"}

- name: Reload systemd
  ansible.builtin.command: systemctl daemon-reload # noqa: command-instead-of-module
  changed_when: false

- name: Write the OSDs' systemd overrides
  ansible.builtin.include_role:
    name: ceph-osd
    tasks_from: start_osds.yml
  when: ceph_osd_systemd_overrides is defined

- name: Unset noup
  ansible.builtin.command: ceph osd unset noup
  delegate_to: "{{ groups.cephrack_mons[0] }}"
  run_once: true
  changed_when: true
