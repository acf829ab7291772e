"""Which managers are restarted. tests/lab/test_cephadm.py has a real one that does not answer."""

import socket
import struct
import threading
from types import SimpleNamespace

import pytest

from plugins.module_utils.rack.daemons import admin_socket, cephadm, hung_managers


@pytest.fixture
def host(monkeypatch, tmp_path):
    # The path of a socket may have 107 bytes, so it is relative.
    monkeypatch.chdir(tmp_path)
    restarted = []
    host = SimpleNamespace(sockets=".", restart=restarted.extend, restarted=restarted)
    monkeypatch.setattr(cephadm, "find", lambda: host)
    monkeypatch.setattr(admin_socket, "_ANSWER_SECONDS", 0.5)
    monkeypatch.setattr(admin_socket, "_silent_until", {})
    return host


def bound(daemon):
    listener = socket.socket(socket.AF_UNIX)
    listener.bind(f"ceph-{daemon}.asok")
    return listener


def answer_once(listener):
    with listener.accept()[0] as connection:
        connection.recv(1000)
        connection.sendall(struct.pack(">I", 2) + b"{}")


def test_only_a_manager_that_is_silent_is_restarted(host):
    with bound("mgr.silent") as silent, bound("mgr.well") as well, bound("mgr.ended"), bound("mon.silent") as monitor:
        for listener in (silent, well, monitor):
            listener.listen()
        threading.Thread(target=answer_once, args=(well,), daemon=True).start()
        changes = hung_managers.restarts()
    assert host.restarted == []
    for change in changes:
        change.apply()
    assert host.restarted == ["mgr.silent"]
