---
ceph_options_conf_absent: {}
ceph_options_conf_options: {}
ceph_options_daemon_conf: {}
ceph_options_secrets: {}
ceph_options_at_start: {}
ceph_options_unseen: []
ceph_options_owed: []
ceph_options_restarted: false
ceph_options_strict: true
