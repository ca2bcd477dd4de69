"""The real Stanza pipeline, with tiny models trained here. They test plumbing, never labels."""

import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from tests.helpers import DUMPS, error_of, records, woe
from woe.learning.corpus import read_matches
from woe.syntax.annotator import annotate, load_annotator, parse_with_units
from woe.text.records import Document
from woe.text.report import Report

needs_stanza = pytest.mark.skipif(not find_spec("stanza"), reason="needs the stanza extra")


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stanza")
    script = Path(__file__).with_name("tiny_stanza.py")
    subprocess.run([sys.executable, script], cwd=folder, check=True, capture_output=True)
    return f"stanza:{folder / 'models'}"


@pytest.mark.stanza
@needs_stanza
def test_sentences_have_offsets_and_trees(tiny):
    text = "Zoë sold  the mill.\n\nAda bought the boat in Oxlea."
    sentences = [
        s for _, s in next(annotate(load_annotator(tiny), [Document("1", text)], Report()))
    ]
    assert len(sentences) == 2
    for s in sentences:
        assert text.startswith(s.text, s.start)
        assert s.words == [s.text[start:end] for start, end in s.spans]
        assert s.heads.count(-1) == 1
        assert s.chunks
    (sentence,) = parse_with_units(load_annotator(tiny), [("Ada sold Grey Petrel.", [(9, 20)])])
    assert "Grey Petrel" in sentence.words


@pytest.mark.stanza
@needs_stanza
def test_the_commands_take_it(tiny, tmp_path):
    assert records(woe("extract", "--annotator", tiny, "--text", "Ada sold the mill.").stdout)
    woe("ingest", DUMPS / "sample.xml", "--annotator", tiny, "-o", tmp_path / "corpus")
    assert list(read_matches(tmp_path / "corpus"))


@pytest.mark.stanza
@needs_stanza
def test_a_missing_model_names_the_download(tmp_path):
    message = error_of("extract", "--annotator", f"stanza:{tmp_path}", "--text", "Ada left.")
    assert "stanza.download('en'" in message


def test_a_missing_extra_names_the_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "stanza.resources.common", None)
    message = error_of("extract", "--annotator", "stanza:nowhere", "--text", "Ada left.")
    assert 'pip install ".[stanza]"' in message
