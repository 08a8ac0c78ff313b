"""Loaded into workers and clients, so that small jobs take the paths of large ones and stop at a known task.

It looks in the process's working directory: tasks are listed in `tasks.txt`, and while a file `hold` holds a
number, the tasks after that many block as a long kernel does, and make a file `held`. A task named in
a file `deadly` kills its process.
"""

import os
import pickle
import signal
import time
from contextlib import suppress
from functools import wraps
from inspect import unwrap
from pathlib import Path

from deckodds.engines import choice
from deckodds.engines.enumerate import chunks
from deckodds.engines.fold import borders
from deckodds.language.lower import Lowering
from deckodds.runner import kept, pool, sampling, sealed, spread

choice.RACE_WORK = choice.TASK_WORK = choice.QUICK_ENUMERATION = choice.AUTO_ENUMERATION = 0
chunks.CHUNK_WORK = 1e6
borders.BUCKET_STATES, borders.RUN_STATES = 50, 200
spread.LEAST_PART_STATES, spread.MOST_PART_BYTES, spread.MOST_PARTS = 20, 1, 2
spread.CHECKPOINT_SECONDS = float(os.environ.get("PROBE_CHECKPOINT_SECONDS", 0))
spread.CHECKPOINT_SHARE, spread.MOST_LOSSES = 1e9, 2
pool.INLINE_SECONDS, pool.SECONDS_PER_THREAD, pool.SHORTEST_TASK = 0, 0, 0.002
kept.QUIET_SECONDS = sampling.AT_ONCE_WORK = 0

# Unwrapped, because Dask loads this file twice.
_call_sealed, _lower = unwrap(sealed.call_sealed), unwrap(Lowering.__init__)


def _must_wait(number):
    with suppress(FileNotFoundError):
        return number > int(Path("hold").read_text())


@wraps(_call_sealed)
def _listed_and_held(version, call, results):
    name = pickle.loads(call)[0].__name__
    with Path("tasks.txt").open("a+") as tasks:
        print(name, file=tasks)
        tasks.seek(0)
        number = len(tasks.readlines())
    if Path("deadly").exists() and name == Path("deadly").read_text():
        os.kill(os.getpid(), signal.SIGKILL)
    while _must_wait(number):
        Path("held").touch()
        time.sleep(0.01)
    return _call_sealed(version, call, results)


@wraps(_lower)
def _lower_or_fail(self, program, deal, parameters):
    if Path("fragile").exists() and parameters.get("fate") == "kill":
        os.kill(os.getpid(), signal.SIGKILL)
    if Path("fragile").exists() and parameters.get("fate") == "bug":
        raise ZeroDivisionError("planted\non two lines")
    _lower(self, program, deal, parameters)


sealed.call_sealed, Lowering.__init__ = _listed_and_held, _lower_or_fail

if __name__ == "__main__":
    from deckodds.cli import main

    main()
