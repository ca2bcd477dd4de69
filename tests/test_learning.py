import json
import shutil

import pytest

from tests.helpers import DUMPS, dump, error_of, records, rewrite, triples, woe
from woe.jobs import indexing, prose
from woe.learning.corpus import read_matches, read_unmatched

NEWS = (
    "Ada Lund, a miller, plans to move to Oxlea. She is a cousin raised in Dunlow. "
    "Her brother was elected mayor. The town sold the mill."
)


def ingested(tmp_path, pages, *flags):
    (tmp_path / "a.xml").write_bytes(dump(pages))
    result = woe("ingest", tmp_path / "a.xml", *flags, "-o", tmp_path / "corpus")
    return list(read_matches(tmp_path / "corpus")), result.stderr


def article(attribute, value, text):
    lead = "'''Halcyon Optical Works''' is a small company that people like."
    return {"Halcyon Optical Works": f"{{{{Infobox|{attribute}={value}}}}}\n{lead}\n\n{text}"}


@pytest.mark.parametrize(
    ("subject", "heuristic"),
    [
        ("Halcyon Optical Works", "full_name"),
        ("Lensco", "synonym"),
        ("Glassworks", "synonym"),
        ("Halcyon", "partial_name"),
        ("The company", "the_type"),
        ("It", "pronoun"),
    ],
)
def test_subject_heuristics(tmp_path, subject, heuristic):
    pages = article("founder", "Tamsin Roe", f"{subject} was founded by Tamsin Roe.")
    pages["Lensco"] = "#REDIRECT [[Halcyon Optical Works]]"
    pages |= dict.fromkeys(["One", "Two"], "See [[Lensco|Glassworks]].")
    (match,), counts = ingested(tmp_path, pages)
    assert (match.attribute, match.heuristic) == ("founder", heuristic)
    assert match.sentence.words[match.arg2] == "Tamsin Roe"
    assert f"1  values matched: {heuristic.replace('_', ' ')}" in counts


@pytest.mark.parametrize(
    ("value", "text", "head"),
    [
        ("{{start date|1971|5|4}}", "It was founded on 4th May 1971.", "4th May 1971"),
        ("4200000", "It sold 4.2 million lenses.", "lenses"),
        ("[[Velmont]]", "It moved to [[Velmont|Old Velmont]].", "Old Velmont"),
    ],
)
def test_other_spellings_of_a_value(tmp_path, value, text, head):
    (match,), _ = ingested(tmp_path, article("fact", value, text))
    assert match.sentence.words[match.arg2] == head


@pytest.mark.parametrize(
    ("value", "text", "reason"),
    [
        ("Oxlea", "It opened in Oxlea. Halcyon stayed in Oxlea.", "several sentences"),
        ("Oxlea", "Rain fell on Oxlea.", "no subject"),
        ("Oxlea", "John Halcyon lived in Oxlea.", "no subject"),
        ("Oxlea", "It bought the Oxlea ferry.", "value not a phrase head"),
        ("4 May 1971", "It grew in 1971.", "not in prose"),
        ("Oxlea", "It closed because rivals moved to Oxlea.", "not in one clause"),
    ],
)
def test_drops_are_counted_by_reason(tmp_path, value, text, reason):
    matches, counts = ingested(tmp_path, article("fact", value, text))
    assert matches == []
    assert f"1  values dropped: {reason}" in counts


def test_dbpedia_and_the_infobox_add_up(tmp_path):
    page, ontology = "http://dbpedia.org/resource/", "http://dbpedia.org/ontology/"
    (tmp_path / "a.nt").write_text(
        f"<{page}Halcyon_Optical_Works> <{ontology}locationCity> <{page}Oxlea> .\nnonsense\n"
    )
    pages = article("founder", "Tamsin Roe", "It was founded by Tamsin Roe. It is based in Oxlea.")
    matches, counts = ingested(tmp_path, pages, "--dbpedia", tmp_path / "a.nt")
    assert {match.attribute for match in matches} == {"founder", "location_city"}
    assert "a.nt, line 2)" in counts


def test_the_counts_add_up(corpus):
    counts = json.loads((corpus / "manifest.json").read_text())["counts"]
    for topic in ("pages", "values", "rdf"):
        parts = [n for name, n in counts.items() if name.startswith(topic) and "read" not in name]
        assert sum(parts) == counts[f"{topic}.read"]
    assert counts["matches"] == len(list(read_matches(corpus)))
    unmatched = {record.sentence.text for record in read_unmatched(corpus)}
    assert unmatched
    assert not unmatched & {match.sentence.text for match in read_matches(corpus)}


def test_workers_and_repeated_dumps_change_nothing(tmp_path, corpus, monkeypatch):
    monkeypatch.setattr(prose, "SHARD_CHARACTERS", 1000)
    copy = shutil.copy(DUMPS / "sample.xml", tmp_path)
    woe("ingest", DUMPS, copy, "--dbpedia", DUMPS, "--jobs", 2, "-o", tmp_path / "corpus")
    assert list(read_matches(tmp_path / "corpus")) == list(read_matches(corpus))


def test_a_rerun_keeps_what_was_read(tmp_path, corpus, monkeypatch):
    monkeypatch.setattr(prose, "SHARD_CHARACTERS", 1000)
    whole, path = (DUMPS / "sample.xml").read_bytes(), tmp_path / "a.xml"
    command = ("ingest", path, "--dbpedia", DUMPS, "--jobs", 1, "-o", tmp_path / "corpus")
    path.write_bytes(whole[:6000])
    assert "kept in corpus.woe-partial" in error_of(*command)
    path.write_bytes(whole)
    read, links = [], indexing.backward_links
    monkeypatch.setattr(indexing, "backward_links", lambda text: read.append(text) or links(text))
    woe(*command)
    assert read
    assert not any("'''Alma Rudge'''" in text for text in read)
    assert list(read_matches(tmp_path / "corpus")) == list(read_matches(corpus))
    assert sorted(file.name for file in tmp_path.iterdir()) == ["a.xml", "corpus"]


def test_the_patterns_do_the_work(tmp_path, model):
    shipped = triples(woe("extract", "--text", NEWS).stdout)
    small = triples(woe("extract", "--text", NEWS, "--model", model).stdout)
    assert ("The town", "sold", "the mill") in small
    assert len(small) < len(shipped) * 0.6
    empty = shutil.copytree(model, tmp_path / "empty")
    rewrite(empty, "patterns.tsv", b"")
    assert woe("extract", "--text", NEWS, "--model", empty, "--min-confidence", 0).stdout == ""


def test_patterns_are_listed(model):
    rows = records(woe("patterns", "--model", model, "--format", "jsonl").stdout)
    assert (rows[0]["pattern"], rows[0]["weight"]) == ("N <nsubjpass V prep> N", 1)
    assert rows == sorted(rows, key=lambda row: -row["frequency"])
    assert "N <nsubj V dobj> N" in woe("patterns").stdout


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("patterns.tsv", b"frequency\tpattern\n9\tN <nsubj V", "SHA-256"),
        ("patterns.tsv", None, "missing"),
        ("manifest.json", b"{", "damaged"),
        ("manifest.json", b'{"format": "woe-model", "version": 99, "files": {}}', "Upgrade woe"),
        ("manifest.json", None, "not a model"),
    ],
)
def test_a_damaged_model_gets_one_line(tmp_path, model, name, content, cause):
    damaged = shutil.copytree(model, tmp_path / "damaged")
    (damaged / name).unlink()
    if content:
        (damaged / name).write_bytes(content)
    message = error_of("extract", "--text", NEWS, "--model", damaged)
    assert str(damaged) in message
    assert cause in message


def test_building_loses_nothing(tmp_path, corpus):
    (tmp_path / "notes.txt").write_text("mine")
    assert "not a readable model" in error_of("build", corpus, "-o", tmp_path)
    assert "not a readable model" in error_of("build", corpus, "-o", corpus)
    woe("build", corpus, "-o", tmp_path / "model")
    (tmp_path / "notes.txt").rename(tmp_path / "model" / "notes.txt")
    woe("build", corpus, "-o", tmp_path / "model")
    assert (tmp_path / "model" / "notes.txt").read_text() == "mine"


def test_nothing_to_learn_from(tmp_path):
    (tmp_path / "a.xml").write_bytes(dump({"Mühle": "Eine Mühle mahlt."}, language="de"))
    assert "not english" in woe("ingest", tmp_path / "a.xml", "-o", tmp_path / "corpus").stderr
    assert "too little to learn from" in error_of(
        "build", tmp_path / "corpus", "-o", tmp_path / "model"
    )
    assert not (tmp_path / "model").exists()


def test_yield_on_a_real_shard(shared, tmp_path):
    woe("ingest", shared / "data/wiki/merged/enwiki-sample-04.xml.bz2", "-o", tmp_path / "corpus")
    counts = json.loads((tmp_path / "corpus" / "manifest.json").read_text())["counts"]
    assert counts["matches"] >= 2 * counts["pages.kept.with_infobox"]
