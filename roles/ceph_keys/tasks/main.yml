---
- name: Copy the keys
  block:
    - name: Fetch the keys, and create those that are missing
      cephrack.ceph.cephrack_key_export:
        keys: "{{ ceph_keys_wanted }}"
        before_quorum: "{{ ceph_keys_before_quorum }}"
      delegate_to: "{{ ceph_keys_source }}"
      throttle: 5
      register: __ceph_keys
      no_log: true

    - name: Write the keyrings
      cephrack.ceph.cephrack_key_files:
        keyrings: "{{ __ceph_keys.keyrings }}"
      no_log: true

  rescue:
    - name: Say why the keys could not be copied
      ansible.builtin.fail:
        msg: "{{ ansible_failed_result.msg }}"
