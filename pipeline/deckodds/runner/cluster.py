"""A Dask cluster, ours or the user's, watched so that waiting on it never hangs."""

import logging
import threading
import time
import uuid
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from concurrent.futures import Future as Pending
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

import dask
from distributed import Client, Future, KilledWorker, LocalCluster, Security
from distributed.system import MEMORY_LIMIT

from deckodds.errors import DeckoddsError, InputError, Place, RunError
from deckodds.settings import Settings
from deckodds.version import VERSION

Result = TypeVar("Result")

HEALTH_SECONDS = 2.0
_RESUME = "Finished work is kept: run the same command again to go on"
# Profiling and task statistics would take time from the kernels, and memory on a long run.
_EMBEDDED = {
    "distributed.worker.profile.enabled": False,
    "distributed.admin.low-level-log-length": 100,
    "distributed.scheduler.worker-ttl": None,
    "distributed.comm.require-encryption": False,
}


def call_if_same_version(version: str, function: Callable[..., Result], *args: Any) -> Result:
    """Every task starts here, so a worker that joins late is checked too."""
    if version != VERSION:
        raise RunError(
            f"a worker has deckodds {VERSION} and this client has {version}; install one version on both"
        )
    return function(*args)


class Cluster:
    def __init__(self, client: Client, settings: Settings) -> None:
        self._client = client
        self._settings = settings
        self.loop = client.loop
        self._checked = self._staffed = time.monotonic()
        self.threads = 0
        self._check_health()

    def submit(self, function: Callable[..., Any], *args: Any) -> Future[Any]:
        key = f"{function.__name__.strip('_')}-{uuid.uuid4().hex}"
        with self._explained(), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            future: Future[Any] = self._client.submit(call_if_same_version, VERSION, function, *args, key=key)
        return future

    def gather(self, futures: Sequence[Future[Any]]) -> list[Any]:
        return self.wait(lambda: list(self._client.gather(list(futures))))

    def wait(self, blocking: Callable[[], Result]) -> Result:
        """Make a call that may block for ever, and give up if the scheduler or all the workers are gone."""
        pending: Pending[Result] = Pending()

        def call() -> None:
            try:
                pending.set_result(blocking())
            except BaseException as error:
                pending.set_exception(error)

        threading.Thread(target=call, daemon=True).start()
        while True:
            if time.monotonic() - self._checked > HEALTH_SECONDS:
                self._check_health()
            with suppress(TimeoutError):
                pending.exception(HEALTH_SECONDS)
                break
        with self._explained():
            return pending.result()

    @property
    def memory(self) -> float:
        """The bytes that the workers have between them."""
        with self._explained():
            workers = self._ask("identity", n_workers=-1)["workers"].values()
        return float(sum(worker["memory_limit"] or MEMORY_LIMIT / len(workers) for worker in workers))

    def _ask(self, question: str, **options: Any) -> Any:
        request = getattr(self._client.scheduler, question)
        return self._client.sync(request, callback_timeout=self._settings.worker_timeout, **options)

    def _check_health(self) -> None:
        if self._client.status != "running":
            raise RunError(f"the scheduler is gone. {_RESUME}")
        with self._explained():
            self.threads = sum(self._ask("ncores").values())
        self._checked = time.monotonic()
        self._staffed = self._checked if self.threads else self._staffed
        if self._checked - self._staffed > self._settings.worker_timeout:
            waited = f"{self._settings.worker_timeout:g} s (DECKODDS_WORKER_TIMEOUT)"
            raise RunError(
                f"the scheduler has had no workers for {waited}; start one with `dask worker`. {_RESUME}"
            )

    def wait_for_workers(self) -> None:
        while not self.threads:
            time.sleep(0.2)
            self._check_health()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (DeckoddsError, MemoryError):
            raise
        except KilledWorker as error:
            cause = "it may need more memory than a worker has"
            raise TaskError(
                f"a task killed {error.allowed_failures + 1} workers in turn: {cause}. {_RESUME}"
            ) from error
        except (CancelledError, OSError) as error:
            raise RunError(f"the scheduler is gone, or does not answer. {_RESUME}") from error
        except Exception as error:
            if self._client.status != "running":
                raise RunError(f"the scheduler is gone. {_RESUME}") from error
            advice = f"The scheduler and every worker need deckodds {VERSION}"
            raise TaskError(
                f"a task failed with {type(error).__name__}: {error}. {advice}. {_RESUME}"
            ) from error


class TaskError(RunError):
    """One task failed, and others may yet succeed."""


@contextmanager
def connected(settings: Settings, threads: int) -> Iterator[Client]:
    """A client of the scheduler in the settings, or else of a cluster of threads in this process."""
    dask_log = logging.getLogger("distributed")
    level = dask_log.level
    # Each failure that matters reaches the user as one sentence; Dask's own account is a traceback.
    dask_log.setLevel(logging.CRITICAL + 1)
    try:
        with _remote(settings) if settings.scheduler else _embedded(threads) as client:
            yield client
    finally:
        dask_log.setLevel(level)


@contextmanager
def _embedded(threads: int) -> Iterator[Client]:
    with (
        dask.config.set(_EMBEDDED),
        LocalCluster(
            n_workers=1,
            threads_per_worker=threads,
            processes=False,
            memory_limit=0,
            silence_logs=logging.CRITICAL + 1,
            # Any of these left to its default listens on every interface, or looks for an outside address.
            host="127.0.0.1",
            protocol="tcp://",
            dashboard_address=None,
            scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
        ) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        yield client


@contextmanager
def _remote(settings: Settings) -> Iterator[Client]:
    security = _security(settings)
    try:
        client = Client(
            settings.scheduler, timeout=settings.connect_timeout, security=security, set_as_default=False
        )
    except (ValueError, TypeError) as error:
        advice = "write tcp://host:8786, or tls://host:8786 with DECKODDS_TLS_CA_FILE and DECKODDS_TLS_CERT"
        raise InputError(
            Place("--scheduler"), f"cannot use {settings.scheduler!r} ({error}); {advice}"
        ) from error
    except (OSError, RuntimeError) as error:
        waited = f"{settings.connect_timeout:g} s (DECKODDS_CONNECT_TIMEOUT)"
        advice = "check the address, that it is running, and the TLS settings"
        raise RunError(
            f"cannot reach a scheduler at {settings.scheduler} within {waited}: {advice}"
        ) from error
    try:
        yield client
    finally:
        with suppress(OSError):
            client.close(timeout=2)


def _security(settings: Settings) -> Security | None:
    files = {
        "tls_ca_file": settings.tls_ca_file,
        "tls_client_cert": settings.tls_cert,
        "tls_client_key": settings.tls_key,
    }
    for path in files.values():
        if path and not path.is_file():
            raise InputError(
                Place(str(path)), "this TLS file does not exist; check the DECKODDS_TLS_* settings"
            )
    given = {name: str(path) for name, path in files.items() if path}
    return Security(require_encryption=True, **given) if given else None
