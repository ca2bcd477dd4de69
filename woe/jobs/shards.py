"""The one way in which bulk work runs: in shards, in order, here or on workers."""

import hashlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, wait
from dataclasses import dataclass, field
from typing import Any, Protocol, Self, TypeVar

import orjson

from woe.jobs.journal import Journal, Result, code_digest
from woe.jobs.workers import Cluster, Pool, Workers, is_death
from woe.storage.reading import Source
from woe.text.errors import WoeError
from woe.text.report import Report

SHARDS_BEFORE_POOL = 3
"""An input of no more shards than this is done sooner than a pool would start."""
SHARDS_AHEAD = 3
"""For each worker."""
MAX_FAILURES = 20
"""When this many records fail with none succeeding between, the fault is not theirs."""

T = TypeVar("T")
Progress = Callable[[str, int, int], None]
"""Told a stage's name, how much of it is done, and its total, which is 0 if unknown."""


class Task(Protocol):
    """Work on one shard. It is a dataclass whose fields hold all else that the result rests on.

    Its data is lines, so that the results of two halves of a shard can be joined.
    """

    def __call__(self, shard: list[Any], /) -> Result: ...

    def failure(self, record: Any, /) -> tuple[str, str]:
        """Return the name to count a record under if it keeps failing, and its place."""


def no_progress(stage: str, done: int, total: int) -> None:
    """Show nothing."""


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
class _Shard:
    records: list[Any]
    position: int
    key: str = ""
    kept: Result | None = None
    future: Future[Result] | None = None


@dataclass
class Runner:
    """Runs tasks over shards. Use it in a `with` block, which stops its workers."""

    jobs: int
    report: Report
    progress: Progress = no_progress
    scheduler: str | None = None
    journal: Journal | None = None
    digest: Any = field(default_factory=hashlib.sha256)
    """Covers every shard that has been journalled so far."""
    _workers: Workers | None = None
    _failures: int = 0

    def __enter__(self) -> Self:
        if self.scheduler:
            self._workers = Cluster(self.scheduler)
        return self

    def __exit__(self, *_: object) -> None:
        if self._workers:
            self._workers.close()
            self._workers = None

    def run(
        self, stage: str, task: Task, shards: Iterable[list[Any]], sources: Sequence[Source] = ()
    ) -> Iterator[bytes]:
        """Yield each shard's data in order, reading only a little ahead of the workers."""
        total = sum(source.size for source in sources)
        waiting: deque[_Shard] = deque()
        self.progress(stage, 0, total)

        def finish() -> bytes:
            data = self._finish(task, waiting)
            self.progress(stage, waiting.popleft().position, total)
            return data

        reading, read = iter(shards), _Progress(sources)
        failure = None
        while True:
            try:
                waiting.append(self._admit(task, next(reading), read.position))
            except StopIteration:
                break
            except WoeError as error:
                failure = error
                break
            self._hand_out(task, waiting)
            size = self._workers.size if self._workers else self.jobs * (self.jobs > 1)
            while len(waiting) > SHARDS_AHEAD * size:
                yield finish()
        while waiting:
            self._hand_out(task, waiting)
            yield finish()
        if failure:
            raise failure

    def _admit(self, task: Task, records: list[Any], position: int) -> _Shard:
        shard = _Shard(records, position)
        if self.journal:
            key = hashlib.sha256(f"{code_digest()} {task!r}".encode(errors="replace"))
            key.update(orjson.dumps(records, _plain))
            shard.key = key.hexdigest()
            shard.kept = self.journal.get(shard.key)
            self.digest.update(key.digest())
        return shard

    def _hand_out(self, task: Task, waiting: Iterable[_Shard]) -> None:
        new = [shard for shard in waiting if not shard.kept and not shard.future]
        if self.jobs > 1 and not self._workers and len(new) > SHARDS_BEFORE_POOL:
            self._workers = Pool(self.jobs)
        if self._workers:
            for shard in new:
                shard.future = self._workers.submit(task, shard.records)

    def _finish(self, task: Task, waiting: deque[_Shard]) -> bytes:
        shard = waiting[0]
        try:
            result = shard.kept or (shard.future.result() if shard.future else task(shard.records))
            self._failures = 0
        except Exception as error:
            _raise_if_fatal(error)
            # A death fails every shard in hand, so this one is tried again with no other running.
            wait([other.future for other in waiting if other.future])
            for other in waiting:
                if other.future and other.future.exception():
                    other.future = None
            self.report.counts["shards.retried"] += 1
            result = self._isolate(task, shard.records)
        if self.journal and not shard.kept:
            self.journal.put(shard.key, result)
        self.report.add(result.report)
        return result.data

    def _isolate(self, task: Task, records: list[Any]) -> Result:
        """Run the records; if that fails, run each half, until the failing record is alone."""
        try:
            result = (
                self._workers.submit(task, records).result() if self._workers else task(records)
            )
            self._failures = 0
            return result
        except Exception as error:
            _raise_if_fatal(error)
            cause = "its worker died" if is_death(error) else f"{type(error).__name__}: {error}"
        report = Report()
        if len(records) > 1:
            middle = len(records) // 2
            halves = [self._isolate(task, half) for half in (records[:middle], records[middle:])]
            for half in halves:
                report.add(half.report)
            return Result(b"".join(half.data for half in halves), report)
        name, place = task.failure(records[0])
        self._failures += 1
        if self._failures >= MAX_FAILURES:
            raise WoeError(f"{MAX_FAILURES} records in a row failed, the last at {place}: {cause}.")
        report.fail(name, f"{place}: {cause}")
        return Result(b"", report)


class _Progress:
    """How many bytes have been read of sources that are read one after another."""

    def __init__(self, sources: Sequence[Source]) -> None:
        self._left, self._done = deque(sources), 0

    @property
    def position(self) -> int:
        while len(self._left) > 1 and self._left[0].position >= self._left[0].size:
            self._done += self._left.popleft().size
        return self._done + (self._left[0].position if self._left else 0)


def _raise_if_fatal(error: Exception) -> None:
    """A missing model or a full disk is no record's fault."""
    if isinstance(error, WoeError | OSError):
        raise error


def _plain(value: Any) -> Any:
    return hashlib.sha256(value).hexdigest() if isinstance(value, bytes) else list(value)
