"""The Assessor, the store, queries and export."""

import csv
import json
import sqlite3
from contextlib import closing

import pytest
import rdflib
from hypothesis import given
from hypothesis import strategies as st

import woe as library
from tests.helpers import error_of, records, woe
from woe.knowledge import indexing
from woe.learning.corpus import read_names


def facts_file(path, documents):
    lines = "".join(json.dumps({"id": doc, "text": text}) + "\n" for doc, text in documents.items())
    woe("extract", "--input-format", "jsonl", "-o", path, stdin=lines)
    return path


def everything(path):
    with library.Store(path) as store:
        return sorted((str(f), f.support, f.marks) for f in store.facts())


def found(store, *arguments):
    return records(woe("query", store, *arguments).stdout)


def test_support_counts_distinct_sentences_and_keeps_marks_apart(store):
    plain, negated = found(store, "--arg1", "Alice Lund", "--rel", "founded", "--arg2", "Halcyon")
    assert (plain["support"], plain["marks"], plain["concrete"]) == (2, [], True)
    assert {evidence["doc"] for evidence in plain["evidence"]} == {"a", "copy", "b"}
    assert (negated["support"], negated["marks"]) == (1, ["negated"])
    assert len(found(store, "--rel", "founded", "--arg2", "Halcyon", "--plain")) == 1


def test_unresolved_pronouns_stay_in_their_documents(store):
    assert [fact["support"] for fact in found(store, "--arg1", "they", "--rel", "sold")] == [1, 1]


@pytest.mark.parametrize(
    ("question", "answers"),
    [
        ("Who founded Halcyon?", ["Alice Lund"]),
        ("Who designed Rook Bridge?", ["Peter Roe"]),
        ("What did Peter Roe design?", ["Rook Bridge"]),
        ("Where was Alice Lund born?", ["Oxlea"]),
        ("When was Alice Lund born?", ["3 March 1921"]),
        ("What is the capital of Caradia?", ["Velmont"]),
        ("the third president of Caradia", ["Simon Vale"]),
        ("British spy novelists", ["Peter Roe"]),
        ("How is Oxlea related to Alice Lund?", ["was born in"]),
        ("Who founded Velmont?", []),
    ],
)
def test_questions(store, question, answers):
    assert [answer["answer"] for answer in found(store, question)] == answers


def test_the_relations_of_a_class(store, tmp_path):
    (tmp_path / "names").write_text("Peter Roe\n\nMary Kell\n", "utf-8-sig")
    kind = "<http://www.w3.org/1999/02/22-rdf-syntax-ns#type> <http://dbpedia.org/ontology/Writer>"
    types = (f"<http://dbpedia.org/resource/{n}> {kind} .\n" for n in ("Peter_Roe", "Mary_Kell"))
    (tmp_path / "types.nt").write_text("".join(types))
    for flags in (
        ["--class", "novelists"],
        ["--class-file", tmp_path / "names"],
        ["--class", "Writer", "--dbpedia", tmp_path / "types.nt"],
    ):
        assert {"rel": "write", "facts": 2, "members": 2, "pmi": 1} in found(store, *flags)


_ODD = st.text("\"'*:^(){}-+.\0 aNOTé\u19b0\ud800", max_size=12)


@given(_ODD | st.sampled_from(["Lund OR ", "NEAR(a)", "tags:s1"]))
def test_any_query_is_only_text(store, text):
    with library.Store(store) as opened:
        assert opened.query("zzz", text, entity=text) == []
        assert opened.query(arg1=f"{text} zzz") == opened.ask(f"{text} zzz") == []
        assert opened.ask(f"Who co-starred {text} in zzz?") == []
        assert opened.class_relations([text], f"{text} zzz") == []


def test_adding_replacing_and_removing(tmp_path):
    path, first = tmp_path / "s.db", {"a": "Acme sold the mill.", "b": "Acme bought the farm."}
    woe("index", facts_file(tmp_path / "1.jsonl", first), "-o", path)
    before = path.read_bytes()
    woe("index", tmp_path / "1.jsonl", "-o", path)
    assert path.read_bytes() == before
    second = {"a": "Acme sold the barn.", "c": "Acme also bought the farm."}
    woe("index", facts_file(tmp_path / "2.jsonl", second), "-o", path)
    assert [row[:2] for row in everything(path)] == [
        ("(Acme, bought, the farm)", 2),
        ("(Acme, sold, the barn)", 1),
    ]
    woe("index", "--remove", "a", "-o", path)
    assert [support for _, support, _ in everything(path)] == [2]
    assert b"barn" not in path.read_bytes()
    assert "no document 'a'" in error_of("index", "--remove", "a", "-o", path)


def test_line_numbers_of_two_inputs_do_not_replace_each_other(tmp_path):
    for name, text in {"x": "Acme sold the mill.", "y": "Acme bought the farm."}.items():
        woe("index", facts_file(tmp_path / f"{name}.jsonl", {1: text}), "-o", tmp_path / "s.db")
    for text in ("Acme sold the barn.", "Acme sold the boat.", "Acme sold the boat."):
        library.index(library.extract(text), tmp_path / "s.db")
    woe("index", tmp_path / "y.jsonl", "-o", tmp_path / "s.db")
    with library.Store(tmp_path / "s.db") as store:
        assert [len(fact.evidence) for fact in store.facts()] == [1, 1, 1, 1]


def test_filters_hide_facts_but_lose_none(tmp_path, store):
    path = tmp_path / "s.db"
    path.write_bytes(store.read_bytes())
    woe("index", "--min-support", 2, "--score", "urns", "-o", path)
    assert [support for _, support, _ in everything(path)] == [2]
    assert 0 < found(path)[0]["score"] < 1
    woe("index", "--min-support", 1, "--distributional", 3, 2, 3, "-o", path)
    assert found(path, "--rel", "is")
    assert found(path, "--rel", "designed") == []
    woe("index", "--distributional", 0, 0, 0, "-o", path)
    assert everything(path) == everything(store)


def test_an_interrupted_run_changes_nothing(tmp_path, store, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    (tmp_path / "old.db").write_bytes(store.read_bytes())
    facts = facts_file(tmp_path / "f.jsonl", {"a": "Acme sold the barn."})
    monkeypatch.setattr(indexing, "assess", interrupt)
    for name in ("old.db", "new.db"):
        woe("index", facts, "-o", tmp_path / name, status=130)
    assert everything(tmp_path / "old.db") == everything(store)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["f.jsonl", "old.db"]


def test_other_files_are_refused_and_left_alone(tmp_path, store):
    facts = facts_file(tmp_path / "f.jsonl", {"a": "Acme sold the barn."})
    (tmp_path / "newer.db").write_bytes(store.read_bytes())
    changes = {"other.db": "CREATE TABLE t (a)", "newer.db": "PRAGMA user_version = 9"}
    for name, change in changes.items():
        with closing(sqlite3.connect(tmp_path / name)) as db:
            db.execute(change)
    causes = {"other.db": "not a store", "newer.db": "Upgrade", "f.jsonl": "not a store"}
    for name, cause in causes.items():
        before = (tmp_path / name).read_bytes()
        assert cause in error_of("index", facts, "-o", tmp_path / name)
        assert cause in error_of("query", tmp_path / name, "Who?")
        assert (tmp_path / name).read_bytes() == before
    (tmp_path / "cut.db").write_bytes(store.read_bytes()[:9000])
    assert "damaged" in error_of("query", tmp_path / "cut.db", "--rel", "sold")


def test_bad_records_are_counted(tmp_path):
    good = facts_file(tmp_path / "f.jsonl", {"a": "Acme sold the barn."}).read_text()
    (tmp_path / "f.jsonl").write_text(f'{{"text": 1}}\n\n{good.replace("false", "7")}{good}')
    result = woe("index", tmp_path / "f.jsonl", "-o", tmp_path / "s.db")
    assert "2  facts skipped: invalid" in result.stderr
    assert "line 1: not a fact" in error_of("index", "-o", tmp_path / "t.db", stdin='{"text": ""}')


def test_a_corpus_links_names_and_rdf_uses_the_links(tmp_path, corpus):
    alias, title = next(
        (name, title) for name, title, how in read_names(corpus) if how == "redirect"
    )
    texts = {"a": f"{alias} sold the mill on 3 May 1950.", "b": f"{title} may sell the barn."}
    facts = facts_file(tmp_path / "f.jsonl", texts)
    woe("index", facts, "--corpus", corpus, "-o", tmp_path / "s.db")
    assert len(found(tmp_path / "s.db", "--arg1", alias)) == 3
    woe("export", tmp_path / "s.db", "-o", tmp_path / "s.ttl")
    graph = rdflib.Graph().parse(tmp_path / "s.ttl")
    subject = rdflib.URIRef("http://dbpedia.org/resource/" + title.replace(" ", "_"))
    said = {value for _, value in graph.predicate_objects(subject)}
    assert rdflib.Literal("1950-05-03", datatype=rdflib.XSD.date) in said
    assert not any("barn" in value for value in said)
    assert rdflib.Literal(texts["b"]) in set(graph.objects(None, rdflib.PROV.value))


def test_exports_keep_text_as_text(tmp_path, store):
    woe("export", store, "-o", tmp_path / "s.nt")
    turtle = rdflib.Graph().parse(data=woe("export", store).stdout, format="turtle")
    assert len(rdflib.Graph().parse(tmp_path / "s.nt")) == len(turtle) > 100
    woe("export", store, "-o", tmp_path / "graph")
    nodes, edges = (
        list(csv.DictReader((tmp_path / "graph" / name).read_text("utf-8").splitlines()))
        for name in ("nodes.csv", "edges.csv")
    )
    ends = {edge[end] for edge in edges for end in (":START_ID", ":END_ID")}
    assert ends == {node["id:ID"] for node in nodes}
    assert {edge[":TYPE"] for edge in edges if edge["marks"]} == {"QUALIFIED"}
    assert any(edge["documents"].startswith("'=") for edge in edges)
