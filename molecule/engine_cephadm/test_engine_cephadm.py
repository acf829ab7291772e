import base64
import json
import os


def test_podman_has_the_image_and_its_file_is_gone(node):
    assert node.check_output("podman images --format '{{.Repository}}:{{.Tag}}'") == "registry.example/ceph:tiny"
    assert not node.file("/var/lib/cephrack-image.tar").exists


def test_only_root_can_read_the_login(node):
    file = node.file("/etc/ceph/podman-auth.json")
    login = json.loads(file.content)["auths"]["registry.example"]["auth"]
    assert (file.mode, base64.b64decode(login)) == (0o600, b'puller:correct:horse "battery"')


def test_a_file_with_another_image_is_refused_and_the_password_is_not_shown(role):
    variables = {"image": "registry.example/ceph:other", "registry_user": "puller", "registry_password": "stapled-7"}
    variables["image_file"] = os.environ["MOLECULE_EPHEMERAL_DIRECTORY"] + "/image.tar"
    given = {f"engine_cephadm_{name}": value for name, value in variables.items()}
    done = role("engine_cephadm", "-vvv", "--diff", tasks_from="image", **given)
    assert done.returncode and "does not hold registry.example/ceph:other" in " ".join(done.stdout.split())
    assert "stapled-7" not in done.stdout + done.stderr
