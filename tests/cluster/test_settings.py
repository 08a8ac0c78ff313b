import os
from pathlib import Path

import pytest

import deckodds
from deckodds.settings import Settings, read_settings

JOB = {"deal": {"hand": 5}, "events": {"ace": "has(hand & aces)"}}


@pytest.fixture(autouse=True)
def bare_machine(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in list(os.environ):
        if name.startswith("DECKODDS_") and not name.endswith("CACHE"):
            monkeypatch.delenv(name)


def test_a_flag_comes_before_the_environment_and_that_before_the_file(monkeypatch):
    lines = "\ufeffDECKODDS_WORKERS=1\r\nDECKODDS_OUT=filed\r\nDECKODDS_FOLD_MEMORY = 2GB\r\nOTHER=x\r\n"
    Path(".env").write_text(lines, encoding="utf-8")
    assert read_settings().workers == 1
    monkeypatch.setenv("DECKODDS_WORKERS", "2")
    monkeypatch.setenv("DECKODDS_OUT", "exported")
    settings = read_settings(workers=3, out=None)
    assert (settings.workers, settings.out, settings.fold_memory) == (3, Path("exported"), 2 * 10**9)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("WORKERS", "0"),
        ("WORKERS", "many"),
        ("WORKERS", "1000000"),
        ("CONNECT_TIMEOUT", "inf"),
        ("WORKER_TIMEOUT", "nan"),
        ("WORKER_TIMEOUT", "-1"),
        ("FOLD_MEMORY", "lots"),
    ],
)
def test_a_bad_value_is_refused_by_name(monkeypatch, name, value):
    monkeypatch.setenv(f"DECKODDS_{name}", value)
    with pytest.raises(deckodds.InputError, match=f"^DECKODDS_{name}: '{value}'"):
        read_settings()


@pytest.mark.parametrize(
    "address", ["127.0.0.1", "http://127.0.0.1:1", "tcp://127.0.0.1:99999", "tcp://:1", "tcp:/127.0.0.1:1"]
)
def test_a_malformed_address_is_refused(monkeypatch, address):
    monkeypatch.setenv("DECKODDS_SCHEDULER", address)
    with pytest.raises(deckodds.InputError, match="write tcp://host:8786"):
        deckodds.run(JOB)


def test_every_setting_is_in_the_manual():
    manual = (Path(__file__).parents[2] / "docs" / "cluster.md").read_text()
    assert [name for name in Settings.model_fields if f"| `DECKODDS_{name.upper()}`" not in manual] == []
