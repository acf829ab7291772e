import pytest
from support import results

from cephrack.cli.tuning import require_difference
from cephrack.errors import CephrackError
from cephrack.measure import files
from cephrack.tune.experiments import EXPERIMENTS


def test_variants_that_left_the_cluster_the_same_are_not_compared(tmp_path):
    values, result = ["separate", "shared"], results.benchmark()
    for value in values:
        files.save(tmp_path / value, result)
    with pytest.raises(CephrackError, match=r"was the same for DB on its own drive and .* db-lost"):
        require_difference(EXPERIMENTS["db_drive"], tmp_path, values)

    result.rack.hosts["osd0"].drives.popitem()
    files.save(tmp_path / "shared", result)
    require_difference(EXPERIMENTS["db_drive"], tmp_path, values)
