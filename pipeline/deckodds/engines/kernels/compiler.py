"""How kernels are compiled, and where the machine code is kept between runs."""

import hashlib
import logging
import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event

from deckodds.settings import read_settings

Function = TypeVar("Function", bound=Callable[..., Any])

# No kernel allocates, so they need no reference counts; and none divides by zero.
_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It releases the GIL, so worker threads run side by side."""
    folder = _cache_folder()
    theirs, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        return _quick_to_load(_compiled(function, cache=folder is not None))
    finally:
        numba.config.CACHE_DIR = theirs


def helper(function: Function) -> Function:
    """Compile a function that only kernels call."""
    return _compiled(function, no_cpython_wrapper=True)


def inlined(function: Function) -> Function:
    """Compile a small helper into its callers, so that its vectors stay in registers."""
    return _compiled(function, no_cpython_wrapper=True, forceinline=True)


def _compiled(function: Function, **options: bool) -> Function:
    dispatcher = numba.njit(**_OPTIONS, **options)(function)
    # Left alone, Numba compiles a function again for each literal number that a caller might pass it.
    template = dispatcher.get_call_template
    dispatcher.get_call_template = lambda args, keywords: template(
        tuple(map(numba.types.unliteral, args)), keywords
    )
    return cast(Function, dispatcher)


def _quick_to_load(dispatcher: Function) -> Function:
    """Numba sets up its compiler, slowly, before it loads cached code. Kernels need none of that."""
    stored: Any = getattr(dispatcher, "_cache", None)
    if hasattr(stored, "_load_overload"):

        def load(signature: Any, context: Any) -> Any:
            with suppress(OSError):
                return stored._load_overload(signature, context)

        stored.load_overload = load
    return dispatcher


@cache
def _cache_folder() -> Path | None:
    # Numba notices a change only in a kernel's own file, so the folder is named for all that kernels use.
    here = Path(__file__).parent
    sources = [
        *sorted(here.glob("*.py")),
        here.parent / "lanes" / "codes.py",
        here.parents[1] / "circuit" / "hands.py",
    ]
    digest = hashlib.blake2b(b"".join(source.read_bytes() for source in sources), digest_size=8).hexdigest()
    folder = read_settings().kernel_cache.expanduser() / digest
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError:
        return None
    return folder if os.access(folder, os.W_OK) else None


@cache
def _explain_the_wait() -> None:
    logging.getLogger("deckodds").info(
        "Compiling for this machine. It takes some seconds, and is kept for later runs."
    )


class _CompileListener(event.Listener):  # type: ignore[misc]
    def on_start(self, started: Any) -> None:
        if started.data["dispatcher"].py_func.__module__.startswith(__package__):
            _explain_the_wait()

    def on_end(self, ended: Any) -> None:
        pass


event.register("numba:compile", _CompileListener())
