import subprocess
import sys

import pytest


@pytest.fixture
def command(tmp_path):
    """Run deckodds as a user would, in an empty folder."""

    def run(*arguments):
        line = [sys.executable, "-m", "deckodds", *map(str, arguments)]
        return subprocess.run(line, cwd=tmp_path, capture_output=True, text=True, timeout=300, check=False)

    return run


@pytest.fixture
def job(tmp_path):
    def write(text, name="job"):
        path = tmp_path / f"{name}.yaml"
        path.write_text(text, encoding="utf-8")
        return path

    return write
