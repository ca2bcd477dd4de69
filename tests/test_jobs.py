"""Workers, clusters, retries and resuming."""

import errno
import os
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

import pytest

from tests.helpers import DUMPS, error_of, records, woe
from woe.jobs import extract, prose, shards
from woe.jobs.journal import Journal, Result
from woe.jobs.shards import Runner
from woe.text.errors import WoeError
from woe.text.report import Report

TEXT = "".join(f"The town sold {number} mills.\n" for number in range(2, 60))


@dataclass(frozen=True)
class Fragile:
    """Echoes its records, but for three that break it."""

    folder: Path

    def __call__(self, words):
        if "raise" in words:
            raise ValueError("bad record")
        if "die" in words or ("once" in words and not (self.folder / "died").exists()):
            (self.folder / "died").touch()
            os._exit(1)
        return Result("".join(f"{word}\n" for word in words).encode(), Report())

    def failure(self, word):
        return "failed", word


def echoed(folder, jobs, odd_one):
    work = [[f"{n}a", f"{n}b"] for n in range(8)]
    work[5].insert(1, odd_one)
    with Runner(jobs, Report()) as runner:
        words = b"".join(runner.run("", Fragile(folder), work)).decode().split()
    return words, [word for shard in work for word in shard], runner.report


def test_a_death_costs_a_retry(tmp_path):
    words, given, report = echoed(tmp_path, 2, "once")
    assert words == given
    assert report.counts["shards.retried"] >= 1
    assert report.failures == []


@pytest.mark.parametrize(
    ("jobs", "word", "cause"),
    [(2, "die", "its worker died"), (1, "raise", "ValueError: bad record")],
)
def test_a_record_that_keeps_failing_is_named_and_skipped(tmp_path, jobs, word, cause):
    words, given, report = echoed(tmp_path, jobs, word)
    assert words == [other for other in given if other != word]
    assert (report.counts["failed"], report.failures) == (1, [f"{word}: {cause}"])


def test_a_run_in_which_all_fails_is_stopped(tmp_path):
    with pytest.raises(WoeError, match="in a row"):
        list(Runner(1, Report()).run("", Fragile(tmp_path), [["raise"] * 50]))


def test_a_small_input_starts_no_pool(monkeypatch):
    monkeypatch.setattr(shards, "Pool", None)
    assert len(records(woe("extract", "--lines", "--jobs", 8, stdin=TEXT).stdout)) == 58


@pytest.mark.parametrize("fault", [KeyboardInterrupt(), OSError(errno.ENOSPC, "No space left")])
def test_a_rerun_carries_on_and_notices_changes(tmp_path, monkeypatch, fault):
    monkeypatch.setattr(extract, "SHARD_CHARACTERS", 200)
    (tmp_path / "a.txt").write_text(TEXT)
    command = ("extract", tmp_path / "a.txt", "--lines", "--jobs", 1, "--format", "csv")
    put, calls = Journal.put, []

    def fail_once(*arguments):
        calls.append(1)
        if len(calls) == 8:
            raise fault
        put(*arguments)

    monkeypatch.setattr(Journal, "put", fail_once)
    woe(*command, "-o", tmp_path / "out", status=1 if isinstance(fault, OSError) else 130)
    assert not (tmp_path / "out").exists()
    (tmp_path / "a.txt").write_text(TEXT.replace("sold 2 ", "lost 2 "))
    woe(*command, "-o", tmp_path / "out")
    assert (tmp_path / "out").read_text() == woe(*command).stdout
    assert len(calls) - 8 == 12 - 6  # six of the seven finished shards were still good


def test_a_killed_run_ends_with_the_same_bytes(tmp_path):
    (tmp_path / "a.txt").write_text(TEXT * 400)
    command = [sys.executable, "-m", "woe", "extract", "--lines", tmp_path / "a.txt", "-o"]
    journal = tmp_path / "out.jsonl.gz.woe-partial/journal.db"
    with subprocess.Popen([*command, tmp_path / "out.jsonl.gz"], stderr=subprocess.PIPE) as process:
        while process.poll() is None and not (journal.exists() and journal.stat().st_size > 99_000):
            time.sleep(0.01)
        process.kill()
    assert process.returncode != 0
    with closing(sqlite3.connect(journal)) as database:
        assert database.execute("PRAGMA integrity_check").fetchone() == ("ok",)
    for name in ("out.jsonl.gz", "whole.jsonl.gz"):
        subprocess.run([*command, tmp_path / name], check=True, capture_output=True)
    assert (tmp_path / "out.jsonl.gz").read_bytes() == (tmp_path / "whole.jsonl.gz").read_bytes()
    assert len(list(tmp_path.iterdir())) == 3


@pytest.mark.dask
@pytest.mark.skipif(not find_spec("distributed"), reason="needs the dask extra")
def test_a_cluster_gives_the_same_bytes(tmp_path, corpus, monkeypatch):
    from distributed import LocalCluster

    monkeypatch.setattr(extract, "SHARD_CHARACTERS", 200)
    monkeypatch.setattr(prose, "SHARD_CHARACTERS", 1000)
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, threads_per_worker=1, **loopback) as cluster:
        there = ("--scheduler", cluster.scheduler_address)
        for command in (("extract", "--lines"), ("prose", DUMPS)):
            assert (
                woe(*command, *there, stdin=TEXT).stdout == woe(*command, stdin=TEXT).stdout != ""
            )
        flags = ("--dbpedia", DUMPS / "sample.nt", *there, "-o", tmp_path / "corpus")
        woe("ingest", DUMPS / "sample.xml", *flags)
        with Runner(1, Report(), scheduler=cluster.scheduler_address) as runner:
            assert list(runner.run("", Fragile(tmp_path), [["a", "die"], ["b"]])) == [
                b"a\n",
                b"b\n",
            ]
    name = "matches.jsonl.gz"
    assert (tmp_path / "corpus" / name).read_bytes() == (corpus / name).read_bytes()


def test_the_cluster_names_its_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert '".[dask]"' in error_of("extract", "--text", "Oh.", "--scheduler", "127.0.0.1:1")
