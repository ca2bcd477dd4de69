"""Where shards run when not in this process: on a local pool, or on a Dask cluster."""

import gc
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future
from typing import Any, Protocol

from woe.text.errors import InputError, MissingExtraError

CONNECT_SECONDS = 15


class Workers(Protocol):
    """Runs calls elsewhere."""

    @property
    def size(self) -> int:
        """How many calls can run at once."""

    def submit(self, task: Callable[[Any], Any], shard: Any) -> Future[Any]: ...

    def close(self) -> None: ...


def all_cores() -> int:
    """Return how many cores this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def collect_rarely() -> None:
    """A batch is many small objects in no cycle, which Python would keep searching for one."""
    gc.set_threshold(200_000, 20, 20)


def is_death(error: BaseException) -> bool:
    """Tell whether a call failed because its worker died."""
    return isinstance(error, BrokenExecutor) or type(error).__name__ == "KilledWorker"


class Pool:
    """Processes on this machine. They are started again after one has died."""

    def __init__(self, size: int) -> None:
        self.size = size
        self._start()

    def _start(self) -> None:
        from concurrent.futures import ProcessPoolExecutor
        from multiprocessing import get_context

        # A forked copy of a process with threads, such as the progress bar's, can hang.
        self._executor = ProcessPoolExecutor(self.size, get_context("spawn"), _prepare_worker)

    def submit(self, task: Callable[[Any], Any], shard: Any) -> Future[Any]:
        try:
            return self._executor.submit(task, shard)
        except BrokenExecutor:
            self.close()
            self._start()
            return self._executor.submit(task, shard)

    def close(self) -> None:
        self._executor.shutdown(cancel_futures=True)


class Cluster:
    """The workers of a Dask scheduler."""

    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
        except ImportError as error:
            raise MissingExtraError("--scheduler", "dask") from error
        try:
            self._client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(f"No Dask scheduler answers at {address}: {error}") from error
        self._executor = self._client.get_executor(pure=False)

    @property
    def size(self) -> int:
        return max(sum(self._client.nthreads().values()), 1)

    def submit(self, task: Callable[[Any], Any], shard: Any) -> Future[Any]:
        # Dask would search a bare list, item by item, for other tasks.
        future: Future[Any] = self._executor.submit(_Call(task, shard))
        return future

    def close(self) -> None:
        self._executor.shutdown(wait=False)
        self._client.close()


class _Call:
    def __init__(self, task: Callable[[Any], Any], shard: Any) -> None:
        self._task, self._shard = task, shard

    def __call__(self) -> Any:
        return self._task(self._shard)


def _prepare_worker() -> None:
    """Leave Ctrl-C to the parent, and end when it does, however it ends."""
    from multiprocessing import parent_process

    def end_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    collect_rarely()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()
