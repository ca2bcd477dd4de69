import os
from pathlib import Path

import pytest
from hypothesis import settings

import woe as library
from tests.helpers import DUMPS, ROOT, woe

os.environ["ORT_DISABLE_TELEMETRY"] = "1"
settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=100, database=None
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared() -> Path:
    """Real data that is not part of the repository."""
    folder = ROOT.parent / "shared"
    if not (folder / "data").is_dir():
        pytest.skip("the real data is not beside this checkout")
    return folder


@pytest.fixture(scope="session")
def corpus(tmp_path_factory) -> Path:
    folder = tmp_path_factory.mktemp("sample") / "corpus"
    woe("ingest", DUMPS / "sample.xml", "--dbpedia", DUMPS / "sample.nt", "-o", folder)
    return folder


@pytest.fixture(scope="session")
def model(corpus) -> Path:
    woe("build", corpus, "-o", corpus.with_name("model"))
    return corpus.with_name("model")


@pytest.fixture(scope="session")
def store(tmp_path_factory) -> Path:
    documents = {
        "a": "Alice Lund founded Halcyon. She was born in Oxlea. They sold the mill.",
        "copy": "Alice  Lund founded Halcyon!",
        "b": "Alice Lund also founded Halcyon. Ms Lund was born on 3 March 1921.",
        "c": "Alice Lund never founded Halcyon. They sold the mill.",
        "d": "Rook Bridge was designed by Peter Roe. Velmont is the capital of Caradia.",
        "e": "Peter Roe is a British spy. Peter Roe is a novelist. Peter Roe wrote a play.",
        "f": "Mary Kell is a British novelist. Mary Kell wrote a poem.",
        '=<img src=x onerror="alert(1)">': "🎉 Simon Vale was the third president of Caradia. <b>",
    }
    path = tmp_path_factory.mktemp("store") / "facts.db"
    library.index(library.Extractor().stream(documents.items()), path)
    return path
