"""Check an installed woe that has no extras. `tox -e wheel` runs this outside the checkout."""

import sys
from importlib.metadata import distribution
from importlib.util import find_spec

connections = []
sys.addaudithook(lambda event, _: event.startswith("socket.") and connections.append(event))

import woe  # noqa: E402

assert "site-packages" in woe.__file__, woe.__file__
assert not [name for name in ("torch", "spacy", "stanza", "sklearn") if find_spec(name)]
assert sum(file.size or 0 for file in distribution("woe-openie").files) < 30_000_000
for name in ("woe", "woe-parse", "woe-pos", "o-parser", "o-crf", "o-nb"):
    facts = woe.extract("Dan was born in Berkeley.", extractor=name)
    assert list(map(str, facts)) == ["(Dan, was born in, Berkeley)"], name
woe.index(facts, "facts.db")
assert woe.Store("facts.db").ask("Where was Dan born?")[0].answer == "Berkeley"
assert connections == []
