"""The BenchIE benchmark (Gashteovski et al. 2022), scored as its official scorer does."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from woe.evaluation.scores import Counts, Mistake, Scores, summed
from woe.evaluation.tuples import Row, read_fields, text_lines
from woe.storage.reading import Source
from woe.text.errors import InputError

MAX_FORMS = 100_000

Triple = tuple[str, ...]
Synset = list[Triple]


class Benchie:
    """A gold file, ready to score systems. Each fact is a synset of acceptable wordings."""

    name = "benchie"
    ranks = False

    def __init__(self, sentences: dict[str, str], gold: dict[str, list[Synset]]) -> None:
        self.sentences, self.gold = sentences, gold

    @classmethod
    def load(cls, path: Path) -> "Benchie":
        source, sentences = Source(path), {}
        gold: dict[str, list[Synset]] = {}
        synsets: list[Synset] | None = None
        for number, line in text_lines(source):
            if line.startswith("sent_id:"):
                key, _, sentence = line.removeprefix("sent_id:").partition("\t")
                sentences[key] = sentence
                synsets = gold[key] = []
            elif synsets and len(triple := tuple(line.split(" --> "))) >= 3:
                if any(2 ** slot.count("[") > MAX_FORMS for slot in triple):
                    raise source.error(number, "too many optional groups in one slot")
                synsets[-1].append(triple[:3])
            elif synsets is not None and "Cluster" in line:
                synsets.append([])
            elif synsets is None or " --> " in line:
                raise source.error(number, "expected sent_id:, a Cluster heading or a triple")
        if not any(gold.values()):
            raise InputError(f"{path} holds no gold triple.")
        return cls(sentences, gold)

    def part(self, name: str) -> "Benchie":
        """Return `all`, `held-out` (every third sentence) or the rest, `tuning`."""
        held_out = set(sorted(self.gold, key=lambda key: (len(key), key))[2::3])
        keys = [
            key for key in self.gold if name == "all" or (key in held_out) == (name != "tuning")
        ]
        return Benchie({k: self.sentences[k] for k in keys}, {k: self.gold[k] for k in keys})

    @staticmethod
    def read_system(path: Path) -> list[Row]:
        """Read another system's output: sentence id, subject, relation and object."""
        fields = read_fields(path, "sentence id, subject, relation")
        return [Row(key, rel, (arg1, *rest[:1])) for key, arg1, rel, *rest in fields]

    def knows(self, row: Row) -> bool:
        """Tell whether the row's sentence is in the gold file."""
        return row.key in self.gold

    def covered(self, row: Row) -> int | None:
        """Return the number of the synset that the row states, or None if it is false."""
        synsets = self.gold[row.key]
        triple = (row.arguments[0], row.rel, " ".join(row.arguments[1:]))
        for number, synset in enumerate(synsets):
            if any(_states(triple, wording, stripped=False) for wording in synset):
                return number
        loose = tuple(slot.strip() for slot in triple)
        if any(_states(loose, wording, stripped=True) for synset in synsets for wording in synset):
            return len(synsets) - 1  # a slip of the official scorer, kept so that figures compare
        return None

    def score(self, rows: Iterable[Row]) -> Scores:
        """Return precision, recall and F1. There is no threshold."""
        system = defaultdict(list)
        for row in rows:
            system[row.key].append(row)
        counts, mistakes = [], []
        for key, synsets in self.gold.items():
            verdicts = [(row, self.covered(row)) for row in system[key]]
            false = [row for row, synset in verdicts if synset is None]
            found = {synset for _, synset in verdicts} - {None}
            counts.append(Counts(len(found), len(found) + len(false), len(found), len(synsets)))
            missed = [synset[0] for n, synset in enumerate(synsets) if synset and n not in found]
            text = self.sentences[key]
            mistakes += [Mistake("miss", text, Row(key, rel, (a, b))) for a, rel, b in missed]
            mistakes += [Mistake("false", text, row) for row in false]
        return Scores(summed(counts), counts, mistakes)


def _states(triple: Triple, wording: Triple, stripped: bool) -> bool:
    return all(slot in forms(gold, stripped) for slot, gold in zip(triple, wording, strict=True))


@cache
def forms(slot: str, stripped: bool = False) -> frozenset[str]:
    """Return every string that a gold slot stands for.

    >>> sorted(forms("[the] mayor [of Oxlea]"))
    ['mayor', 'mayor of Oxlea', 'the mayor', 'the mayor of Oxlea']
    """
    versions: list[list[str]] = [[]]
    optional: list[str] = []
    for token in slot.split(" "):
        if optional or "[" in token:
            optional.append(token.replace("[", "").replace("]", ""))
            if "]" in token:
                versions += [[*version, *optional] for version in versions]
                optional = []
        elif "]" not in token:
            versions = [[*version, token] for version in versions]
    texts = (" ".join(version) for version in versions)
    return frozenset(text.strip() if stripped else text for text in texts)
