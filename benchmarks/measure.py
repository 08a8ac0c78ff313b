"""Timing processes and calls, and checking that answers agree. It needs Linux."""

import json
import math
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction
from multiprocessing import get_context
from pathlib import Path
from typing import Any, TypeVar

import pyarrow.parquet as pq

Result = TypeVar("Result")
Job = Mapping[str, Any]
Row = dict[str, Any]

DECKODDS = [sys.executable, "-m", "deckodds"]
WATCH = [sys.executable, "-I", "-S", str(Path(__file__).with_name("watch.py"))]
STANDARD_ERRORS = 5


class BenchmarkError(Exception):
    """Two answers differ, or a program could not run."""


@dataclass(frozen=True)
class Process:
    seconds: float
    peak_bytes: int
    resident_bytes: list[int]  # at even steps through the run
    output: str


@dataclass(frozen=True)
class Run(Process):
    rows: list[Row]


@contextmanager
def pinned(cores: int, first: int = 0) -> Iterator[None]:
    """Keep this thread, and the processes that it starts, on so many cores."""
    allowed = sorted(os.sched_getaffinity(0))
    if len(allowed) < first + cores:
        raise BenchmarkError(f"this needs {first + cores} cores, and the machine has {len(allowed)}")
    os.sched_setaffinity(0, allowed[first : first + cores])
    try:
        yield
    finally:
        os.sched_setaffinity(0, allowed)


def processor_ticks() -> tuple[int, int]:
    """Since the machine started: the ticks that its programs wanted, and those of them that its host took."""
    user, nice, system, _, _, hard, soft, stolen = map(int, Path("/proc/stat").read_text().split()[1:9])
    return user + nice + system + hard + soft + stolen, stolen


def run_process(command: Sequence[str], folder: Path | None = None, **variables: str) -> Process:
    with tempfile.NamedTemporaryFile("r") as report:
        watched = [*WATCH, report.name, *command]
        done = subprocess.run(watched, cwd=folder, env=os.environ | variables, capture_output=True, text=True)
        if done.returncode:
            raise BenchmarkError(f"`{' '.join(command)}` failed: {done.stderr[-1000:]}")
        seconds, peak, samples = json.load(report)
    return Process(seconds, peak, samples, done.stdout + done.stderr)


@contextmanager
def job_folder(job: Job) -> Iterator[Path]:
    """A new folder, so with no kept work and no .env, that holds only `job.yaml`."""
    with tempfile.TemporaryDirectory(prefix="deckodds-benchmark-") as name:
        (Path(name) / "job.yaml").write_text(json.dumps(job))
        yield Path(name)


def run_job(job: Job, cores: int, first_core: int = 0, **variables: str) -> Run:
    """The whole process of `deckodds run`, with one worker on each core."""
    with job_folder(job) as folder, pinned(cores, first_core):
        command = [*DECKODDS, "run", "job.yaml", "--out", "out", "--workers", str(cores)]
        done = run_process(command, folder, **variables)
        table = pq.read_table(folder / "out" / "job" / "results.parquet")
    return Run(done.seconds, done.peak_bytes, done.resident_bytes, done.output, table.to_pylist())


def best_run(job: Job, cores: int, repeats: int) -> Run:
    return min((run_job(job, cores) for _ in range(repeats)), key=lambda run: run.seconds)


def plan_of(job: Job) -> str:
    with job_folder(job) as folder:
        return run_process([*DECKODDS, "plan", "job.yaml"], folder).output


def in_new_process(function: Callable[..., Result], *args: Any) -> Result:
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(function, *args).result()


def best_call(
    call: Callable[[], Result], repeats: int, warm_up: Callable[[], object] | None = None
) -> tuple[float, Result]:
    """The least time of a call on one core, and its result. Each try has a new process, and so no cache."""
    with pinned(1):
        return min((in_new_process(_timed, call, warm_up) for _ in range(repeats)), key=lambda pair: pair[0])


def _timed(call: Callable[[], Result], warm_up: Callable[[], object] | None) -> tuple[float, Result]:
    if warm_up:
        warm_up()
    began = time.perf_counter()
    result = call()
    return time.perf_counter() - began, result


def fractions(rows: Sequence[Row]) -> dict[str, Fraction]:
    """The exact rows of one point, by outcome or else by question."""
    exact = [row for row in rows if row["method"] == "exact"]
    return {
        row["outcome"] or row["name"]: Fraction(int(row["numerator"]), int(row["denominator"]))
        for row in exact
    }


def check_equal(what: str, found: object, expected: object) -> None:
    if found != expected:
        raise BenchmarkError(f"{what}: the answers differ, {found} against {expected}")


def check_estimate(
    what: str, hits: int, trials: int, expected: float, expected_trials: float = math.inf
) -> None:
    """`expected` is exact, or itself an estimate from `expected_trials`."""
    error = math.sqrt(expected * (1 - expected) * (1 / trials + 1 / expected_trials))
    if abs(hits / trials - expected) > STANDARD_ERRORS * error + 1 / trials:
        raise BenchmarkError(f"{what}: {hits:,} in {trials:,} does not agree with {expected:.6g}")
