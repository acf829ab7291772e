"""The nodes' operating system, built once from Debian's packages and cached under a hash of its recipe."""

import hashlib
import os
import shlex
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from cephrack.errors import CephrackError
from cephrack.lab.shell import Say, run, try_lock, wait_until
from cephrack.paths import cache_dir

ROOT_DISK_GIB = 12
DEFAULT_SUITE = "trixie"
CEPH_CONTAINER = "localhost/cephrack-ceph:lab"

_BUILD_SECONDS = 1800
_CUSTOMIZE = Path(__file__).with_name("customize.sh")
_CONTAINERIZE = Path(__file__).with_name("containerize.sh")
_SYSTEM = """
    apt-utils ca-certificates chrony dbus e2fsprogs ethtool fdisk fio iperf3 iproute2 iputils-ping irqbalance kmod
    lvm2 cryptsetup-bin mdadm netplan.io network-manager nftables openssh-server procps python3 python3-apt
    python3-packaging sudo systemd systemd-sysv udev
"""
_CEPH = "ceph ceph-common ceph-mds ceph-mgr ceph-mon ceph-osd radosgw"
# What only a node with a kernel of its own can use.
_KERNELS = "initramfs-tools linux-image-cloud-amd64 user-mode-linux firewalld grub2-common multipath-tools ufw"
# The manager files a crash report for its restful module at every start, enabled or not, which ends as a warning.
_LEFT_OUT = ("/usr/share/man/", "/usr/share/locale/", "/usr/share/ceph/mgr/restful")
_PACKAGES = {"trixie": f"{_SYSTEM} {_CEPH} ceph-volume {_KERNELS}", "bookworm": f"{_SYSTEM} {_CEPH}"}
# Debian 13's builds of these cannot be loaded into the manager's sub-interpreters. bcrypt stops every manager module,
# and the other two the dashboard. Each is under the name of its folder.
_PYTHON_OVERRIDES = {
    "trixie": {"bcrypt": "bcrypt==4.0.1", "cryptography": "cryptography==40.0.2", "OpenSSL": "pyOpenSSL==23.2.0"},
    "bookworm": {},
}


@dataclass(frozen=True)
class Image:
    suite: str

    def __post_init__(self) -> None:
        if self.suite not in _PACKAGES:
            raise CephrackError(f"The lab has no image for {self.suite}; choose {' or '.join(_PACKAGES)}.")

    @property
    def digest(self) -> str:
        recipe = [_PACKAGES[self.suite].split(), _PYTHON_OVERRIDES[self.suite], _LEFT_OUT, ROOT_DISK_GIB]
        recipe.append(_CUSTOMIZE.read_text())
        return hashlib.sha256(repr(recipe).encode()).hexdigest()[:12]

    @property
    def directory(self) -> Path:
        return cache_dir() / f"image-{self.suite}-{self.digest}"

    @property
    def tree(self) -> Path:
        return self.directory / "tree"

    @property
    def root_disk(self) -> Path:
        return self.directory / "root.img"

    def boot_file(self, prefix: str) -> Path:
        return next((self.tree / "boot").glob(f"{prefix}-*"))

    def ensure(self, say: Say) -> None:
        """Build the image unless it is cached. A build that was cut short is never mistaken for a whole one."""
        if self.directory.exists():
            return
        cache_dir().mkdir(parents=True, exist_ok=True)
        with (cache_dir() / "image.lock").open("w") as lock:
            if not wait_until(lambda: try_lock(lock), _BUILD_SECONDS):
                raise CephrackError("Another process has been building the node image for half an hour.")
            if not self.directory.exists():
                self._build(say)

    def _build(self, say: Say) -> None:
        partial = cache_dir() / "image.partial"
        run("rm", "-rf", "--one-file-system", partial, timeout=600)
        partial.mkdir()
        self._fill(partial, say)
        disk = partial / "root.img"
        run("mke2fs", "-q", "-t", "ext4", "-m0", "-d", partial / "tree", disk, f"{ROOT_DISK_GIB}G", timeout=600)
        partial.rename(self.directory)

    def _fill(self, build: Path, say: Say) -> None:
        say(f"Building the node image from Debian {self.suite} (once; about two minutes)")
        self._bootstrap(build / "tree")
        self._override_python_packages(build)

    def _bootstrap(self, tree: Path) -> None:
        mirror = os.environ.get("CEPHRACK_DEBIAN_MIRROR")
        run(
            "mmdebstrap",
            "--variant=minbase",
            f"--include={','.join(_PACKAGES[self.suite].split())}",
            "--skip=essential/unlink",
            '--aptopt=APT::Keep-Downloaded-Packages "true"',
            '--aptopt=Acquire::Retries "3"',
            "--dpkgopt=force-unsafe-io",
            *(f"--dpkgopt=path-exclude={path}*" for path in _LEFT_OUT),
            f'--customize-hook=sh {shlex.quote(str(_CUSTOMIZE))} "$1"',
            self.suite,
            tree,
            *([mirror] if mirror else []),
            timeout=_BUILD_SECONDS,
        )

    def _override_python_packages(self, build: Path) -> None:
        for name, requirement in _PYTHON_OVERRIDES[self.suite].items():
            wheels = build / "wheels"
            pip = (sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-compile")
            run(*pip, "--only-binary=:all:", "--target", wheels, requirement, timeout=300)
            installed = build / "tree/usr/lib/python3/dist-packages" / name
            shutil.rmtree(installed)
            (wheels / name).rename(installed)
            shutil.rmtree(wheels)


@dataclass(frozen=True)
class CephadmImage(Image):
    """A node that has podman, and Ceph's daemons only as a container image."""

    @property
    def digest(self) -> str:
        recipe = f"{super().digest} {CEPH_CONTAINER} {_CONTAINERIZE.read_text()}"
        return hashlib.sha256(recipe.encode()).hexdigest()[:12]

    def ensure(self, say: Say) -> None:
        Image(self.suite).ensure(say)
        super().ensure(say)

    def _fill(self, build: Path, say: Say) -> None:
        say("Making a container image of its Ceph (once; about a minute)")
        run("cp", "--archive", "--reflink=auto", Image(self.suite).tree, build / "tree", timeout=600)
        sandbox = ["bwrap", "--bind", str(build / "tree"), "/", "--unshare-net", "--unshare-pid", "--unshare-ipc"]
        sandbox += ["--clearenv", "--dev", "/dev", "--proc", "/proc", "--ro-bind", "/sys", "/sys", "--tmpfs", "/run"]
        script = ("/bin/sh", "-c", _CONTAINERIZE.read_text(), "containerize", CEPH_CONTAINER)
        run(*sandbox, *script, timeout=_BUILD_SECONDS)
