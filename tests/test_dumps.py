import bz2
import gzip
import lzma

import pytest

from tests.helpers import DUMPS, dump, error_of, records, woe
from woe.text.report import Report
from woe.wikipedia.dbpedia import Statement, read_statements

SAMPLE = (DUMPS / "sample.xml").read_bytes()
R, O = "http://dbpedia.org/resource/", "http://dbpedia.org/ontology/"  # noqa: E741


def multistream(data):
    return b"".join(map(bz2.compress, data.replace(b"<page>", b"\0<page>").split(b"\0")))


def prose_of(tmp_path, data, name="dump.xml"):
    (tmp_path / name).write_bytes(data)
    return {row["id"]: row["text"] for row in records(woe("prose", tmp_path / name).stdout)}


@pytest.mark.parametrize(
    ("name", "save"),
    [
        ("a.xml.gz", gzip.compress),
        ("a.xml.xz", lzma.compress),
        ("A.XML.BZ2", bz2.compress),
        ("a-multistream1.xml-p1p9.bz2", multistream),
        ("bom and crlf.xml", lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n")),
    ],
)
def test_saved_forms_read_alike(tmp_path, name, save):
    clean = prose_of(tmp_path, SAMPLE)
    assert "It runs for 37 kilometres." in clean["River Arle"]
    assert prose_of(tmp_path, save(SAMPLE), name) == clean


def test_an_old_history_dump(tmp_path):
    def revision(year, text):
        return f"<revision><timestamp>{year}-01-01</timestamp><text>{text}</text></revision>"

    data = f"""<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.3/" xml:lang="de">
    <siteinfo><namespaces><namespace key="6">Datei</namespace></namespaces></siteinfo>
    <page><title>Mill: A Life</title>{revision(2003, "Old.")}
      {revision(2009, "New.[[Datei:a.png|links]]")}{revision(2005, "Imported later.")}</page>
    <page><title>Datei:a.png</title>{revision(2003, "A picture.")}</page>
    <page><title>Mills</title>{revision(2003, "#redirect [[Mill]]")}</page>
    <page><title>Mühle</title>{revision(2003, "#WEITERLEITUNG [[Mill]]")}</page></mediawiki>"""
    assert prose_of(tmp_path, data.encode()) == {"Mill: A Life": "New."}


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.xml", SAMPLE[:5000], "after 5 pages: the file is truncated"),
        ("a.xml.bz2", multistream(SAMPLE)[:3000], "truncated or damaged"),
        ("a.xml.bz2", b"not compressed", "line 1"),
        ("a.xml.gz", gzip.compress(SAMPLE)[:2000], "truncated or damaged"),
        ("a.xml", b"<html><page/></html>", "not a MediaWiki dump"),
        ("a.xml", b"", "not a MediaWiki dump"),
        ("a.xml", b'<!DOCTYPE x [<!ENTITY e "e">]>' + SAMPLE, "DOCTYPE"),
    ],
    ids=range(7),
)
def test_a_bad_dump_is_named_and_leaves_no_output(tmp_path, name, data, cause):
    (tmp_path / name).write_bytes(data)
    for command in ("prose", "ingest"):
        message = error_of(command, tmp_path / name, "-o", tmp_path / command)
        assert name in message
        assert cause in message
        assert not (tmp_path / command).exists()


def test_one_broken_page_is_skipped_and_named(tmp_path):
    (tmp_path / "a.xml").write_bytes(dump({"Bad": "{{a|" * 5000, "Good": "It is fine."}))
    result = woe("prose", tmp_path / "a.xml")
    assert records(result.stdout) == [{"id": "Good", "text": "It is fine."}]
    assert "1  pages dropped: broken markup (first: page 'Bad'" in result.stderr


def test_rdf_lines():
    lines = [
        f"<{R}AC/DC_%28mill%29> <{O}locationCity> <{R}Askvik> .",
        f'<{R}Café> <http://dbpedia.org/property/owner2> "A <b>"@en <http://en.wikipedia.org/x> .',
        f'<{R}Mill> <{O}opened> "1820-01-01T00:00:00"^^<http://www.w3.org/2001/XMLSchema#gYear> .',
        f"<http://de.dbpedia.org/resource/Mühle> <{O}city> <http://de.dbpedia.org/resource/Ulm> .",
        f"<{R}Mill__Owner__1> <{O}city> <{R}Askvik> .",
        f'<{R}Mill> <{O}motto> "unclosed .',
        f'<{R}Mill> <{O}motto> "\\UFFFFFFFF" .',
    ]
    report = Report()
    assert list(read_statements(((f"line {n}", s) for n, s in enumerate(lines, 1)), report)) == [
        Statement("AC/DC (mill)", "location_city", "Askvik", True),
        Statement("Café", "owner", "A <b>", False),
        Statement("Mill", "opened", "1820", False),
    ]
    assert report.counts["rdf.dropped.other_language"] == 1
    assert report.counts["rdf.dropped.malformed"] == 2
    assert report.places == {"rdf.dropped.malformed": "line 6"}


def test_every_published_form(shared):
    for path in (shared / "data/wiki/original").glob("*.xml*"):
        if "truncated" in path.name:
            assert f"{path.name}, line " in error_of("prose", path)
        else:
            assert "pages read" in woe("prose", path).stderr
