import pytest

from deckodds.errors import InputError
from deckodds.spec.load import load_job


@pytest.fixture
def load(tmp_path):
    """Load a job from its text or bytes. It needs no question."""

    def load(text, *overrides):
        path = tmp_path / "job.yaml"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return load_job(path, overrides, needs_question=False)

    return load


@pytest.fixture
def refusal(load, tmp_path):
    """The message that refuses a job, from its file's name on."""

    def refusal(text, *overrides):
        with pytest.raises(InputError) as refused:
            load(text, *overrides)
        return str(refused.value).replace(str(tmp_path), "").lstrip("/\\")

    return refusal


@pytest.fixture
def deal_of(load):
    """The deal of a job with one point."""

    def deal_of(text):
        job = load(text)
        (point,) = job.points()
        return job.deal(point)

    return deal_of
