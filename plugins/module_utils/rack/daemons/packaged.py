"""Daemons that run from Ceph's packages. See runtime.Runtime."""

from __future__ import annotations

import glob
import os
import re
from collections.abc import Sequence
from functools import partial

from ..core import system, units
from ..core.converge import Change
from . import cephadm, conf

_UNIT = re.compile(r"ceph-(mon|mgr|osd|mds|radosgw)@(.+)\.service")
_KINDS = ("osd", "radosgw", "mds", "mgr", "mon")


class Packaged:
    sockets = "/run/ceph"
    units = "ceph-*@*.service"

    def unit(self, daemon: str) -> str:
        return "ceph-{}@{}.service".format(*_split(daemon))

    def daemon(self, unit: str) -> str | None:
        return _join(found[1], found[2]) if (found := _UNIT.fullmatch(unit)) else None

    def stored(self) -> list[str]:
        folders = ((kind, path) for kind in _KINDS for path in sorted(glob.glob(f"/var/lib/ceph/{kind}/ceph-*")))
        return [_join(kind, os.path.basename(path)[len("ceph-") :]) for kind, path in folders]

    def folder(self, daemon: str) -> str:
        return "/var/lib/ceph/{}/ceph-{}".format(*_split(daemon))

    def conf(self, daemon: str) -> str:
        return conf.FILE

    def command(self, *words: str, share: Sequence[str] = ()) -> list[str]:
        """A host with ceph-ansible's containers has Ceph's programs in their image only."""
        if system.installed(words[0] if words[0] != "python3" else "ceph") or not (image := _image()):
            return list(words)
        return cephadm.in_image(image, *words, share=share)

    def restart(self, daemons: list[str]) -> None:
        units.restart(list(map(self.unit, daemons)))

    def create_osd(self, arguments: list[str]) -> None:
        system.run("ceph-volume", "lvm", "create", "--bluestore", *arguments, timeout=900, env=units.NO_RELOAD)

    def start_osd(self, number: str, uuid: str) -> None:
        units.reset(self.unit(f"osd.{number}"))
        system.run("ceph-volume", "lvm", "activate", "--bluestore", number, uuid, timeout=300)

    def forget_osd(self, number: str) -> None:
        unit, folder = self.unit(f"osd.{number}"), self.folder(f"osd.{number}")
        for link in units.boot_links(f"ceph-volume@lvm-{number}-*.service"):
            os.unlink(link)
        units.reset(unit)
        if os.path.ismount(folder):
            system.run("umount", folder)
        system.remove_tree(folder)
        if os.path.isdir(drop_ins := f"/etc/systemd/system/{unit}.d"):
            system.replace(f"{drop_ins}/cephrack-raw.conf", None)
            units.reload()

    def purge_changes(self, fsid: str) -> list[Change]:
        return [
            Change(self.folder(daemon), self.unit(daemon), None, partial(self._remove, daemon))
            for daemon in self.stored()
            if system.read_value(f"{self.folder(daemon)}/ceph_fsid") in ("", fsid)
        ]

    def _remove(self, daemon: str) -> None:
        units.stop(self.unit(daemon))
        if daemon.startswith("osd."):
            self.forget_osd(daemon[len("osd.") :])
        else:
            units.reset(self.unit(daemon))
            system.remove(self.folder(daemon))


def _split(daemon: str) -> tuple[str, str]:
    kind, _, name = daemon.partition(".")
    return ("radosgw", daemon) if kind == "rgw" else (kind, name)


def _join(kind: str, name: str) -> str:
    return name if kind == "radosgw" else f"{kind}.{name}"


def _image() -> str | None:
    if not system.installed(cephadm.engine()):
        return None
    listing = system.run(cephadm.engine(), "ps", "--format={{.Names}} {{.Image}}")
    return next(iter(re.findall(r"(?m)^ceph-(?:mon|mgr|osd|mds|rgw)-\S+ (\S+)", listing)), None)
