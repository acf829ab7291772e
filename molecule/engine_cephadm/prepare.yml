---
- name: Prepare
  hosts: all
  gather_facts: false
  tasks:
    - name: Install podman, with a store that works inside a container, and save a tiny image
      ansible.builtin.shell: |
        set -e
        apt-get -qq update
        SYSTEMD_OFFLINE=1 apt-get -qq install --no-install-recommends podman
        printf '[storage]\ndriver = "vfs"\nrunroot = "/run/containers"\ngraphroot = "/var/lib/containers/storage"\n' > /etc/containers/storage.conf
        tar -cf /root/files.tar /etc/debian_version
        podman import --quiet /root/files.tar registry.example/ceph:tiny
        podman save --quiet --output /root/image.tar registry.example/ceph:tiny
        podman rmi --all
      changed_when: true

    - name: Bring its file to the controller
      ansible.builtin.fetch:
        src: /root/image.tar
        dest: "{{ lookup('env', 'MOLECULE_EPHEMERAL_DIRECTORY') }}/image.tar"
        flat: true
