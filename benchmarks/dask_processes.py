"""A real Dask scheduler and workers, each a process on loopback."""

import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.measure import BenchmarkError

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@contextmanager
def dask_cluster(*worker_options: str) -> Iterator[tuple[str, int]]:
    """Gives the scheduler's address and process id."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "scheduler.json"
        with _dask("scheduler", "--port", "0", "--scheduler-file", str(file)) as scheduler:
            address = _address_in(file)
            with _dask("worker", address, "--local-directory", folder, *worker_options):
                yield address, scheduler


@contextmanager
def _dask(*arguments: str) -> Iterator[int]:
    command = [sys.executable, "-m", "dask", *arguments, *LOOPBACK]
    # From the project's root, where a worker can import the benchmarks; as a group, since it has children.
    root = Path(__file__).parents[1]
    with subprocess.Popen(command, cwd=root, stderr=subprocess.DEVNULL, start_new_session=True) as process:
        try:
            yield process.pid
        finally:
            os.killpg(process.pid, signal.SIGKILL)


def _address_in(file: Path) -> str:
    for _ in range(300):
        try:
            return str(json.loads(file.read_text())["address"])
        except (OSError, ValueError):
            time.sleep(0.1)
    raise BenchmarkError("`dask scheduler` did not start in 30 s")
