from contextlib import closing
from functools import cache
from types import SimpleNamespace

import pytest

import deckodds
from cluster.rig import Rig, result_bytes


@pytest.fixture
def rig(tmp_path):
    with closing(Rig(tmp_path)) as rig:
        yield rig


@pytest.fixture(scope="session")
def undisturbed(tmp_path_factory):
    """The bytes of a job's result, from this process with nothing probed or interrupted."""

    @cache
    def result(job):
        folder = tmp_path_factory.mktemp("undisturbed")
        (folder / "job.yaml").write_text(job)
        deckodds.run(folder / "job.yaml", out=folder)
        return result_bytes(folder)

    return result


@pytest.fixture(scope="session")
def standing_cluster(tmp_path_factory):
    with closing(Rig(tmp_path_factory.mktemp("cluster"))) as rig:
        scheduler = rig.scheduler()
        yield SimpleNamespace(address=scheduler.address, worker=rig.worker(scheduler.address))


@pytest.fixture
def cluster(standing_cluster):
    """A scheduler and one probed worker, for tests that harm neither."""
    yield standing_cluster
    standing_cluster.worker.release()
