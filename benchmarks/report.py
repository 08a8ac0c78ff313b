"""Tables of measures, and their place in docs/performance.md."""

import os
import platform
import re
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

from benchmarks.measure import BenchmarkError

PAGE = Path(__file__).parents[1] / "docs" / "performance.md"


@dataclass(frozen=True)
class Table:
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    peers: Sequence[str] = ()  # the Python packages whose versions matter
    stolen: float = 0  # the share of the time wanted that a virtual machine's host kept for others

    def markdown(self) -> str:
        lines = [self.columns, ["---"] * len(self.columns), *self.rows]
        busy = f"\nThe host kept back {self.stolen:.0%} of the processor time." if self.stolen >= 0.02 else ""
        return "".join(f"| {' | '.join(cells)} |\n" for cells in lines) + f"\n{_machine(self.peers)}{busy}\n"


def _machine(peers: Sequence[str]) -> str:
    model = re.search(r"model name\s*: (.*)", processor := Path("/proc/cpuinfo").read_text())
    vectors = next((name for name in ("avx512f", "avx2", "asimd") if f" {name} " in processor), "no AVX2")
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    packages = ", ".join(f"{name} {version(name)}" for name in ["deckodds", "numba", "distributed", *peers])
    return (
        f"{model[1] if model else platform.machine()} ({vectors}), {len(os.sched_getaffinity(0))} cores, "
        f"{memory / 2**30:.0f} GiB; Python {platform.python_version()}, {packages}."
    )


def write_table(section: str, table: Table, page: Path = PAGE) -> None:
    """Replace what stands between this section's markers, and nothing else."""
    begin, end = f"<!-- begin {section} -->\n", f"<!-- end {section} -->\n"
    before, _, rest = page.read_text(encoding="utf-8").partition(begin)
    _, found, after = rest.partition(end)
    if not found:
        raise BenchmarkError(f"{page} has no lines {begin.strip()} and {end.strip()}")
    page.write_text(f"{before}{begin}{table.markdown()}{end}{after}", encoding="utf-8")


def figure(number: float) -> str:
    """Three digits, or all of a larger whole number."""
    return f"{number:,.0f}" if number >= 99.95 else f"{number:#.3g}"


def duration(seconds: float) -> str:
    return f"{figure(seconds)} s" if seconds >= 0.1 else f"{figure(seconds * 1e3)} ms"


def rate(deals: float) -> str:
    return f"{figure(deals / 1e6)} million/s" if deals >= 1e6 else f"{round(deals, -2):,.0f}/s"


def megabytes(size: float) -> str:
    return f"{size / 1e6:,.0f} MB"


def verdict(target: str, is_met: bool) -> str:
    return f"{target}: {'met' if is_met else '**missed**'}"
