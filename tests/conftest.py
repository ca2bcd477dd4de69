import os
from pathlib import Path

import pytest
from hypothesis import settings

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
