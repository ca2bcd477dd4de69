"""The one way in which bulk work runs: in shards, in order, here or on a pool of processes."""

import hashlib
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future
from dataclasses import dataclass, field
from importlib.metadata import version
from typing import Any, Protocol, Self, TypeVar

import orjson

from woe.jobs.journal import Journal, Result
from woe.storage.reading import Source
from woe.text.errors import WoeError
from woe.text.report import Report

SHARDS_BEFORE_POOL = 2
"""An input of no more shards than this is done sooner than a pool would start."""

T = TypeVar("T")
Progress = Callable[[str, int, int], None]
"""Told a stage's name, how much of it is done, and its total, which is 0 if unknown."""


class Task(Protocol):
    """Work on one shard. It is a dataclass whose fields hold all else that the result rests on."""

    def __call__(self, shard: Any, /) -> Result: ...


def no_progress(stage: str, done: int, total: int) -> None:
    """Show nothing."""


def all_cores() -> int:
    """Return how many cores this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def in_shards(items: Iterable[T], size_of: Callable[[T], int], size: int) -> Iterator[list[T]]:
    """Group items into shards of about `size`. If reading fails, what was read comes first."""
    shard: list[T] = []
    total = 0
    try:
        for item in items:
            shard.append(item)
            total += size_of(item)
            if total >= size:
                yield shard
                shard, total = [], 0
    except WoeError:
        if shard:
            yield shard
        raise
    if shard:
        yield shard


@dataclass
class Runner:
    """Runs tasks over shards. Use it in a `with` block, which stops its workers."""

    jobs: int
    report: Report
    progress: Progress = no_progress
    journal: Journal | None = None
    digest: Any = field(default_factory=hashlib.sha256)
    """Covers every shard that has been journalled so far."""
    _pool: Executor | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)

    def run(
        self, stage: str, task: Task, shards: Iterable[Any], sources: Sequence[Source] = ()
    ) -> Iterator[bytes]:
        """Yield each shard's data in order, reading only a little ahead of the workers."""
        total = sum(source.size for source in sources)
        settings = f"{version('woe-openie')} {task!r}".encode(errors="replace")
        waiting: deque[_Shard] = deque()
        self.progress(stage, 0, total)

        def finish() -> bytes:
            shard = waiting.popleft()
            data = self._finish(task, shard)
            self.progress(stage, shard.position, total)
            return data

        reading = iter(shards)
        failure = None
        while True:
            try:
                content = next(reading)
            except StopIteration:
                break
            except WoeError as error:
                failure = error
                break
            waiting.append(self._admit(content, settings, sum(s.position for s in sources)))
            self._hand_out(task, waiting)
            if len(waiting) > (SHARDS_BEFORE_POOL * self.jobs if self.jobs > 1 else 0):
                yield finish()
        while waiting:
            yield finish()
        if failure:
            raise failure

    def _admit(self, content: Any, settings: bytes, position: int) -> "_Shard":
        shard = _Shard(content, position)
        if self.journal:
            shard.key = hashlib.sha256(settings + orjson.dumps(content, list)).hexdigest()
            shard.kept = self.journal.get(shard.key)
            self.digest.update(shard.key.encode())
        return shard

    def _hand_out(self, task: Task, waiting: Iterable["_Shard"]) -> None:
        new = [shard for shard in waiting if not shard.kept and not shard.future]
        if self.jobs > 1 and not self._pool and len(new) > SHARDS_BEFORE_POOL:
            self._pool = _start_pool(self.jobs)
        if self._pool:
            for shard in new:
                shard.future = self._pool.submit(task, shard.content)

    def _finish(self, task: Task, shard: "_Shard") -> bytes:
        try:
            result = shard.kept or (shard.future.result() if shard.future else task(shard.content))
        except BrokenExecutor as error:
            raise WoeError("A worker died, perhaps for lack of memory. Lower --jobs.") from error
        if self.journal and not shard.kept:
            self.journal.put(shard.key, result)
        self.report.add(result.report)
        return result.data


@dataclass
class _Shard:
    content: Any
    position: int
    key: str = ""
    kept: Result | None = None
    future: Future[Result] | None = None


def _start_pool(jobs: int) -> Executor:
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    # A forked copy of a process with threads, such as the progress bar's, can hang.
    return ProcessPoolExecutor(jobs, get_context("spawn"), _prepare_worker)


def _prepare_worker() -> None:
    """Leave Ctrl-C to the parent, and end when it does, however it ends."""
    from multiprocessing import parent_process

    def end_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()
