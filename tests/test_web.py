"""Pages, archives and dumps in; spreadsheets and Parquet out."""

import bz2
import csv
import gzip
import io
import lzma
import sys
from importlib.util import find_spec

import pytest
from hypothesis import given
from hypothesis import strategies as st

import woe as library
from tests.helpers import DUMPS, error_of, records, triples, woe
from woe.formats.facts import sheet_cell
from woe.syntax.language import objection

PAGE = (
    "<!doctype html><html><head><title>Mill</title><script>Bots eat pages.</script></head><body>"
    "<nav><a href='/'>Readers love menus.</a></nav><article><h1>Old mill</h1>"
    "<p>Zoë Lund founded <b>a café</b>.</p><p>The town sold\nthe mill.</p></article>"
    "<footer>Lawyers wrote this footer.</footer></body></html>"
)
FACTS = [("Zoë Lund", "founded", "a café"), ("The town", "sold", "the mill")]
URL = "https://example.org/mill"


def warc(kind, content_type, block, url=URL):
    head = f"WARC/1.0\r\nWARC-Type: {kind}\r\nWARC-Target-URI: <{url}>\r\n"
    head += f"Content-Type: {content_type}\r\nContent-Length: {len(block)}\r\n\r\n"
    return head.encode() + block + b"\r\n\r\n"


def response(body, *headers, status="200 OK"):
    head = "\r\n".join([f"HTTP/1.1 {status}", *headers, "", ""])
    return warc("response", "application/http; msgtype=response", head.encode() + body)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.html", PAGE.encode()),
        ("A.HTM", PAGE.replace("\n", "\r\n").encode("utf-8-sig")),
        ("a.html", PAGE.encode("utf-16")),
        ("a.html", PAGE.encode("cp1252")),
        ("a.html.bz2", bz2.compress(PAGE.encode())),
        ("a.html.xz", lzma.compress(PAGE.encode())),
    ],
    ids=range(6),
)
def test_a_page_gives_its_main_text(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    found = woe("extract", tmp_path).stdout
    assert triples(found) == FACTS
    assert records(found)[0]["doc"] == str(tmp_path / name)


def test_a_warc(tmp_path):
    packed = gzip.compress(PAGE.encode("cp1252"))
    chunked = b"%x\r\n%b\r\n0\r\n\r\n" % (len(packed), packed)
    coded = ("Content-Encoding: gzip", "Transfer-Encoding: chunked")
    archive = [
        warc("request", "application/http; msgtype=request", b"GET / HTTP/1.1\r\n\r\n"),
        response(b"GIF89a", "Content-Type: image/gif"),
        response(PAGE.encode(), "Content-Type: text/html", status="404 Not Found"),
        response(b"not gzip", "Content-Type: text/html", coded[0]),
        response(chunked, "Content-Type: text/html; charset=windows-1252", *coded),
    ]
    (tmp_path / "a.warc.gz").write_bytes(b"".join(map(gzip.compress, archive)))
    result = woe("extract", tmp_path / "a.warc.gz")
    assert triples(result.stdout) == FACTS
    assert {fact["doc"] for fact in records(result.stdout)} == {URL}
    for number, reason in enumerate(["not html or text", "http status", "invalid http"], 2):
        assert f"{reason} (first: {tmp_path / 'a.warc.gz'}, record {number})" in result.stderr


def test_a_wet_file_and_a_damaged_one(tmp_path):
    record = warc("conversion", "text/plain", "Menu of the\nZoë Lund founded a café.".encode())
    (tmp_path / "a.warc.wet").write_bytes(record)
    assert triples(woe("extract", tmp_path / "a.warc.wet").stdout) == FACTS[:1]
    (tmp_path / "b.wet").write_bytes(record + record[:-12])
    message = error_of("extract", tmp_path / "b.wet", "-o", tmp_path / "out")
    assert "b.wet, record 2: the file is truncated or damaged" in message
    assert "record 1" in error_of("extract", "--input-format", "warc", stdin="Plain words.\n")


def test_a_dump_beside_other_xml(tmp_path):
    (tmp_path / "sitemap.xml").write_text("<urlset/>")
    result = woe("extract", DUMPS / "sample.xml", tmp_path)
    assert "Alma Rudge" in {fact["doc"] for fact in records(result.stdout)}
    assert "[[" not in "".join(fact["sentence"] for fact in records(result.stdout))
    assert "documents skipped: other format" in result.stderr


def test_reading_from_python(tmp_path):
    pages = {"a.html": PAGE, "b.html": "<html></html>", "c.html": "<div>" * 1001}
    for name, page in pages.items():
        (tmp_path / name).write_text(page, "utf-8")
    report = library.Report()
    facts = library.Extractor().stream(library.read(tmp_path, report=report), report)
    assert [(fact.arg1, fact.rel, fact.arg2) for fact in facts] == FACTS
    assert report.counts["documents.skipped.no_main_text"] == 1
    assert report.counts["documents.skipped.too_long_or_deep"] == 1


def test_hard_wrapped_text():
    text = "The town council of Oxlea finally sold\nthe mill to a brewer from the next\nvalley."
    assert "sold" in [fact.rel.split()[-1] for fact in library.extract(text)]


@pytest.mark.parametrize(
    ("sentence", "reason"),
    [
        ("Die Stadt verkaufte die alte Mühle an einen Bäcker.", "not_english"),
        ("La ville a vendu le moulin en mai.", "not_english"),
        ("El pueblo vendió el molino a un panadero.", "not_english"),
        ("Kaupunki myi vanhan myllyn leipurille.", "not_english"),
        ("Город продал мельницу пекарю.", "not_english"),
        ("町は水車小屋をパン屋に売った。", "not_english"),
        ("Sales 41.2 38.9 Costs 12.0 11.4 Profit 29.2 27.5", "table"),
        ("Zoë Brännström founded Café Øresol.", None),
        ("yevgenia brandvold joined quillix", None),
        ("Lund won in 1990, 1994, 1998 and 2002.", None),
        ("Lund beat Roe 6-3 3-6 6-4 7-5 in the final.", None),
        ("Die Zeit hired Ludwig van der Berg de Souza.", None),
    ],
)
def test_only_english_prose_is_read(sentence, reason):
    assert objection(sentence) == reason
    if reason:
        result = woe("extract", "--text", sentence)
        assert result.stdout == ""
        assert f"1  sentences skipped: {reason.replace('_', ' ')}" in result.stderr


@pytest.mark.parametrize(("suffix", "delimiter"), [("csv", ","), ("TSV", "\t")])
def test_sheets_keep_text_as_text(tmp_path, suffix, delimiter):
    row = '{"id": "=cmd()", "text": "The town did not\\tsell the \\"old\\" mill."}'
    woe("extract", "--input-format", "jsonl", "-o", tmp_path / f"a.{suffix}", stdin=row)
    text = (tmp_path / f"a.{suffix}").read_text("utf-8")
    (fact,) = csv.DictReader(io.StringIO(text), delimiter=delimiter)
    assert (fact["doc"], fact["arg2"], fact["negated"]) == ("'=cmd()", 'the "old" mill', "True")
    assert len(text.splitlines()) == 2


@given(st.text(' \t\r\n"=+-@a', max_size=5))
def test_no_cell_starts_a_formula(text):
    assert not sheet_cell(text).lstrip(' "').startswith(("=", "+", "-", "@", "\t", "\r"))


@pytest.mark.skipif(not find_spec("pyarrow"), reason="needs the parquet extra")
@pytest.mark.parametrize("text", ["Acme may buy the mill for cash. Ada left Ash.", "Oh."])
def test_parquet_holds_the_whole_record(tmp_path, text):
    from pyarrow import parquet

    command = ("extract", "--shape", "frames", "--text", text)
    woe(*command, "-o", tmp_path / "a.parquet")
    table = parquet.read_table(tmp_path / "a.parquet")
    assert table.to_pylist() == records(woe(*command).stdout)
    assert table.column_names == list(library.Fact.__dataclass_fields__)


def test_parquet_names_its_extra(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    assert '".[parquet]"' in error_of("extract", "--text", "Oh.", "-o", tmp_path / "a.parquet")
    assert list(tmp_path.iterdir()) == []


def test_real_archives(shared):
    result = woe("extract", shared / "data/web/warc")
    assert len({fact["doc"] for fact in records(result.stdout)}) > 30
    assert "sentences skipped: not english" in result.stderr
