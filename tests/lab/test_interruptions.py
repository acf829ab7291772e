"""The controller is killed at one stage after another, and each next run starts from what that left."""

import pytest
from support import cluster, projects
from support.killing import KILL_ON_NODE, kill_during

from cephrack.lab.driver import fresh_lab

# A task's name, the moment in it, and whether the nodes' part of it dies too. The seconds are few, since a run that
# gets past the next task leaves nothing there to interrupt.
STAGES = {
    "packages": [
        ("Tune the kernel", 0.5, False),
        ("Lay out the OSD volumes", ("node3", "lvm (vg|lv)create"), True),
        ("Fetch the keys", 1, False),
        ("Create and start the monitor", ("node3", "ceph-mon "), True),
        ("Fill the configuration database", 1, True),
        ("Bring up the OSDs", ("node3", "ceph-osd .*--mkfs"), True),
        ("Bring up the OSDs", ("node3", "ceph-bluestore-tool .*prime-osd-dir"), True),
        ("Create and adjust the pools", 2, True),
        ("Wait for health", 1, True),
    ],
    "ceph-ansible": [
        # Any later and the monitors have their stores. cephrack then starts them, and the next stage never comes.
        ("ceph-mon : Generate initial monmap", 0, False),
        ("ceph-mon : Start the monitor service", 0, False),
        ("Set noup, so that", ("node3", "ceph-osd .*--mkfs"), True),
        ("ceph-osd : Use ceph-volume to create", 0, False),
    ],
}


@pytest.mark.parametrize("engine", ["packages", pytest.param("ceph-ansible", marks=pytest.mark.upstream)])
def test_a_run_from_another_project_that_is_killed_at_any_stage_finishes_when_started_again(engine, tmp_path):
    playbook = projects.unrelated(tmp_path, "site")
    with fresh_lab("test", "--engine", engine) as lab:
        for task, seconds, on_nodes in STAGES[engine]:
            kill_during(lab, task, seconds, playbook)
            for node in lab.nodes if on_nodes else []:
                lab.ssh(node, KILL_ON_NODE)
        lab.play(playbook=playbook).succeeded()
        cluster.assert_whole(lab, osds=6)
        cluster.assert_tuned(lab)
        projects.assert_layered(lab)
        assert lab.ssh("node1", "rbd ls") == ""
        assert lab.play(playbook=playbook).succeeded().changed == 0
