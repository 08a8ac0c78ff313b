"""A progress bar with rate and time left, shown only on a terminal and only once work has proved long."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress, TaskID

DELAY_SECONDS = 1.0


class Bar:
    def __init__(self, title: str, total: float, unit: str) -> None:
        self._title, self._total, self._unit = title, total, unit
        self._done = self._computed = 0.0
        self._began = time.monotonic()
        self._shown: tuple[Progress, TaskID] | None = None

    def advance(self, amount: float, *, computed: bool = True) -> None:
        """Work that was not `computed`, being kept or not needed, does not count toward the rate."""
        self._done += amount
        self._computed += amount * computed
        if self._shown:
            self._shown[0].update(self._shown[1], completed=self._done, total=self._total, pace=self._pace())

    def expect(self, remaining: float) -> None:
        self._total = self._done + remaining

    def _pace(self) -> str:
        if not self._computed:
            return ""
        rate = self._computed / (time.monotonic() - self._began)
        minutes, seconds = divmod(round(max(self._total - self._done, 0) / rate), 60)
        return f"{_short(rate)} {self._unit}/s, {minutes // 60}:{minutes % 60:02}:{seconds:02} left"

    def show(self) -> None:
        from rich.console import Console
        from rich.progress import BarColumn, Progress, SpinnerColumn, TaskProgressColumn, TextColumn

        title, pace = TextColumn("{task.description}", markup=False), TextColumn("{task.fields[pace]}")
        columns = SpinnerColumn(), title, BarColumn(), TaskProgressColumn(), pace
        display = Progress(*columns, console=Console(stderr=True), transient=True, refresh_per_second=4)
        task = display.add_task(self._title, total=self._total, completed=int(self._done), pace=self._pace())
        display.start()
        self._shown = display, task

    def hide(self) -> None:
        if self._shown:
            self._shown[0].stop()


@contextmanager
def progress(title: str, total: float, unit: str) -> Iterator[Bar]:
    bar = Bar(title, total, unit)
    if not (sys.stderr and sys.stderr.isatty()):
        yield bar
        return
    timer = threading.Timer(DELAY_SECONDS, bar.show)
    timer.start()
    try:
        yield bar
    finally:
        timer.cancel()
        timer.join()
        bar.hide()


def _short(number: float) -> str:
    for limit, suffix in (1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k"):
        if number >= limit:
            return f"{number / limit:.3g}{suffix}"
    return f"{number:.3g}"
