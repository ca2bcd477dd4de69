import gzip
import json
import subprocess
import sys
from dataclasses import asdict

import pytest
from hypothesis import given
from hypothesis import strategies as st

import woe as library
from tests.helpers import conllu, error_of, records, triples, woe
from tests.test_syntax import TEXTS
from tests.test_woe_parse import DAN
from woe.formats import plain
from woe.formats.conllu import parse_block
from woe.jobs import extract

TEXT = "Zoë Lund founded a café.\n\nThe town sold the mill.\n"
FACTS = [("Zoë Lund", "founded", "a café"), ("The town", "sold", "the mill")]
JSONL = json.dumps({"id": 7, "text": TEXT}, ensure_ascii=False) + "\n"


def test_the_record():
    text = "It rained. Dan was not born in Berkeley."
    (fact,) = records(woe("extract", "--text", text).stdout)
    assert fact == json.loads(json.dumps(asdict(library.extract(text)[0])))
    assert fact["spans"] == {"arg1": [[0, 3]], "rel": [[4, 19]], "arg2": [[20, 28]], "extra": []}
    assert (fact["doc"], fact["start"], fact["rel"]) == ("1", 11, "was not born in")
    assert (fact["pattern"], fact["negated"]) == ("N <nsubjpass V prep> N", True)


@pytest.mark.parametrize(("suffix", "content"), [("txt", TEXT), ("jsonl", JSONL)])
@pytest.mark.parametrize(
    ("name", "save", "flags"),
    [
        ("a.{}", str.encode, []),
        ("ä b.{}", lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"), []),
        ("a.{}.gz", lambda text: gzip.compress(f"\n{text}\n\n".encode()), []),
        ("a.{}", lambda text: text.encode("utf-16"), ["--encoding", "utf-16"]),
        ("a.{}", lambda text: text.encode("cp1252"), ["--encoding", "cp1252"]),
    ],
)
def test_files_as_people_save_them(tmp_path, suffix, content, name, save, flags):
    path = tmp_path / name.format(suffix).upper()
    path.write_bytes(save(content))
    assert triples(woe("extract", path, *flags).stdout) == FACTS
    if flags:
        assert "--encoding" in error_of("extract", path)


def test_standard_input_and_lines():
    assert triples(woe("extract", stdin=TEXT).stdout) == FACTS
    assert [f["doc"] for f in records(woe("extract", "--lines", stdin=TEXT).stdout)] == ["1", "3"]


def test_a_folder(tmp_path):
    (tmp_path / "in" / "sub").mkdir(parents=True)
    for name, content in {"a.txt": TEXT, "sub/b.jsonl": JSONL, "c.png": "", ".d.txt": TEXT}.items():
        (tmp_path / "in" / name).write_text(content, "utf-8")
    result = woe("extract", tmp_path / "in", "-o", tmp_path / "out.jsonl.gz")
    facts = records(gzip.decompress((tmp_path / "out.jsonl.gz").read_bytes()).decode())
    assert [fact["doc"] for fact in facts] == [str(tmp_path / "in" / "a.txt")] * 2 + ["7"] * 2
    assert "1  files skipped: other format" in result.stderr


def test_bad_records_are_skipped_and_counted(tmp_path):
    (tmp_path / "a.jsonl").write_bytes(b'{"text": null}\n[1\n"\xff"\n' + JSONL.encode())
    result = woe("extract", tmp_path / "a.jsonl")
    assert triples(result.stdout) == FACTS
    for line, reason in enumerate(["no text", "invalid json", "wrong encoding"], 1):
        assert f"{reason} (first: {tmp_path / 'a.jsonl'}, line {line})" in result.stderr


def test_bad_input_keeps_the_old_output(tmp_path):
    output, packed = tmp_path / "out.jsonl", tmp_path / "a.jsonl.gz"
    output.write_text("old")
    packed.write_bytes(gzip.compress(JSONL.encode() * 50)[:-12])
    assert "truncated or damaged" in error_of("extract", packed, "-o", output)
    assert "no such file" in error_of("extract", tmp_path / "missing.txt", "-o", output)
    assert "among the inputs" in error_of("extract", output, "-o", output)
    assert "--text-field" in error_of("extract", "--input-format", "jsonl", stdin='{"body": "x"}')
    assert output.read_text() == "old"


def test_pieces_of_a_long_file_keep_their_offsets(tmp_path, monkeypatch):
    monkeypatch.setattr(plain, "PIECE", 30)
    (tmp_path / "a.txt").write_text(text := (TEXT + "\n") * 5, "utf-8")
    facts = records(woe("extract", tmp_path / "a.txt").stdout)
    assert len(facts) == 10
    assert all(text.startswith(fact["sentence"], fact["start"]) for fact in facts)


def test_workers_give_the_same_bytes(monkeypatch):
    monkeypatch.setattr(extract, "SHARD_CHARACTERS", 200)
    text = "".join(f"The town sold {number} mills.\n" for number in range(2, 60))
    alone, pooled = (woe("extract", "--lines", "--jobs", n, stdin=text).stdout for n in (1, 2))
    assert len(records(alone)) == 58
    assert pooled == alone


def test_a_closed_pipe_ends_quietly(tmp_path):
    (tmp_path / "a.txt").write_text(TEXT * 3000, "utf-8")
    command = [sys.executable, "-m", "woe", "extract", tmp_path / "a.txt"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 0


def test_conllu_input(tmp_path):
    cycle = "1\ta\t_\tX\t_\t_\t1\tdep\t_\t_\n"
    (tmp_path / "a.conllu").write_text(f"# newdoc id = life\n{conllu(DAN)}\n{cycle}\n{conllu(DAN)}")
    result = woe("extract", tmp_path / "a.conllu")
    found = [(fact["doc"], fact["start"], fact["rel"]) for fact in records(result.stdout)]
    assert found == [("life", 0, "was not born in"), ("life", 31, "was not born in")]
    assert "invalid conllu" in result.stderr


def test_conllu_multiword_tokens_and_empty_nodes():
    rows = ["1-2 Don't", "1 Do _ AUX _ _ 3", "2 n't _ PART _ _ 3", "3 go _ VERB _ _ 0", "3.1 go"]
    lines = ["\t".join((row.split() + ["_"] * 10)[:10]) for row in rows]
    sentence = parse_block(["# text = Don't  go", *lines])
    assert sentence.spans == [(0, 2), (2, 5), (7, 9)]


@given(
    st.lists(
        st.lists(st.sampled_from(["1", "2", "0", "1-2", "1.1", "_", "a", "²", ""]), min_size=9).map(
            "\t".join
        ),
        max_size=3,
    )
)
def test_any_conllu_is_read_or_refused(lines):
    try:
        sentence = parse_block(lines)
    except ValueError:
        return
    assert all(0 <= start <= end <= len(sentence.text) for start, end in sentence.spans)
    assert len(sentence.spans) == len(sentence.heads)


def test_the_table_keeps_text_as_text():
    row = json.dumps({"id": "[red]\x1b[2J", "text": TEXT})
    table = woe("extract", "--input-format", "jsonl", "--format", "table", stdin=row).stdout
    assert "[red]" in table
    assert "\x1b" not in table
    assert "Zoë Lund" in table


def test_explain():
    shown = woe("explain", "In May, Ada ate bread.", "--extractor", "woe-parse").stdout
    for part in ("nsubj", "N <nsubj V dobj> N", "kept", "dropped: arg2 comes before arg1"):
        assert part in shown


def test_streaming_from_python():
    stream = library.Extractor().stream(iter([TEXT, ("b", TEXT), library.Document("c", TEXT)]))
    assert [fact.doc for fact in stream] == list("11bbcc")
    for bad in (None, b"bytes", "\ud800"):
        with pytest.raises(library.WoeError, match="Document 1"):
            library.extract(bad)


@given(TEXTS, TEXTS)
def test_spans_index_the_sentence(before, after):
    text = f"{before}\n\nZoë  Lund 🎉 founded\tthe mill in 1820 {after}"
    for fact in library.extract(text, min_confidence=0):
        assert text.startswith(fact.sentence, fact.start)
        arg1, rel, arg2 = (
            " ".join(fact.sentence[start:end] for start, end in spans)
            for spans in (fact.spans.arg1, fact.spans.rel, fact.spans.arg2)
        )
        assert (arg1, arg2) == (fact.arg1, fact.arg2)
        assert fact.rel
        assert rel in fact.rel
