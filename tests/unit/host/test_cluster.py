import errno

import pytest
from ansible.module_utils.rack import cluster


@pytest.mark.parametrize("reason", ["would make 3 PGs inactive", ""])
def test_a_refusal_is_an_objection_even_without_a_reason(monkeypatch, reason):
    def refuse(self, what, request, timeout):
        raise cluster.CommandError(f"{what} failed: {reason}", -errno.EBUSY)

    monkeypatch.setattr(cluster.Cluster, "_request", refuse)
    objection = object.__new__(cluster.Cluster).objection("osd safe-to-destroy", ids=["1"])
    assert objection and reason in objection
