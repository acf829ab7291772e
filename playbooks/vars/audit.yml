---
# The modules that site.yml runs, with the same inputs. One whose inputs are empty is left out.
host_checks:
  cephrack_network: "{{ {'interfaces': host_network_interfaces, 'backend': host_network_backend} if plan.network.managed else {} }}"
  cephrack_firewall: "{{ plan.firewall }}"
  cephrack_os_tuning: "{{ {'sysctl': os_tuning_sysctl, 'settings': os_tuning_settings} if plan.tuning else {} }}"
  cephrack_drive_queues: "{{ {'drives': drive_queues_drives} if 'osd' in plan.roles else {} }}"
  cephrack_containers: "{{ {'step': 'limits', 'fsid': plan.fsid, 'cpus': engine_cephadm_cpus} if plan.container else {} }}"
  cephrack_balancer: "{{ {'balancer': ceph_s3_balancer, 'digest': plan.certificate_digest} if plan.balancer or plan.had_balancer else {} }}"
  cephrack_ceph_conf:
    present: "{{ ceph_options_conf }}"
    absent: "{{ ceph_options_conf_absent }}"
    options: "{{ ceph_options_conf_options }}"
  cephrack_verify_options:
    sections: "{{ ceph_options_live }}"
    at_start: "{{ ceph_options_at_start }}"
    owed: "{{ ceph_options_owed }}"

cluster_settings:
  cephrack_options:
    sections: "{{ ceph_options_database }}"
    secrets: "{{ ceph_options_secrets }}"
    conf: "{{ ceph_options_daemon_conf }}"
  cephrack_orchestrator: >-
    {{ {'step': 'services', 'hosts': engine_cephadm_orchestrator.hosts,
        'services': engine_cephadm_orchestrator.first + engine_cephadm_orchestrator.last} if engine_cephadm_orchestrator else {} }}
  cephrack_crush: "{{ cluster_wide.crush | combine({'prove': false}) if 'crush' in plan.parts else {} }}"
  cephrack_pools:
    pools: "{{ ceph_pools_wanted }}"
    rules: "{{ ceph_crush_rules }}"
    prove: false
  cephrack_filesystems: "{{ {'filesystems': ceph_filesystems_wanted} if 'filesystems' in plan.parts else {} }}"
  cephrack_s3: "{{ ceph_s3_service | combine({'confirm': true}) if 's3' in plan.parts else {} }}"
  cephrack_auth: "{{ {'keys': ceph_keys_clients, 'confirm': true} if 'keys' in plan.parts else {} }}"

cluster_checks: >-
  {{ cluster_settings | combine({'cephrack_gate': {'step': 'release'}, 'cephrack_verify_cluster': {'expect': cluster_verify_expect}}) }}
