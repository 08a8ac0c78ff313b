"""python watch.py REPORT COMMAND...: run the command, and write its time and memory to REPORT as JSON.

Linux starts a process's peak memory at its parent's, so the parent must be as small as this one.
"""

import json
import os
import select
import sys
import time
from pathlib import Path

SAMPLE_SECONDS = 0.25


def watch(report: Path, command: list[str]) -> int:
    began, samples = time.perf_counter(), []
    pid = os.posix_spawn(command[0], command, os.environ)
    ending = os.pidfd_open(pid)
    while not select.select([ending], [], [], SAMPLE_SECONDS)[0]:
        if pages := int(Path(f"/proc/{pid}/statm").read_text().split()[1]):
            samples.append(pages * os.sysconf("SC_PAGE_SIZE"))
    _, status, usage = os.wait4(pid, 0)
    report.write_text(json.dumps([time.perf_counter() - began, usage.ru_maxrss * 1024, samples]))
    return os.waitstatus_to_exitcode(status)


if __name__ == "__main__":
    sys.exit(watch(Path(sys.argv[1]), sys.argv[2:]))
