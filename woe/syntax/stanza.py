"""The Stanza pipeline as an annotator."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from woe.syntax.chunks import find_chunks
from woe.text.errors import MissingExtraError, ModelError
from woe.text.records import Sentence, Span

_STEPS = ("tokenize", "mwt", "pos", "lemma", "depparse")


class StanzaAnnotator:
    """Runs the English models in a Stanza resources folder, or in Stanza's default folder.

    Files named `tokenize.pt`, `mwt.pt`, `pos.pt`, `lemma.pt` and `depparse.pt` at the top of
    the folder are the user's own models, and take the place of the stock ones.
    """

    def __init__(self, folder: Path | None = None) -> None:
        try:
            from stanza.resources.common import DEFAULT_MODEL_DIR
        except ImportError as error:
            raise MissingExtraError("The stanza annotator", "stanza") from error
        self._folder = folder or Path(DEFAULT_MODEL_DIR)
        self._splitter = self._pipeline(["tokenize"])
        # Stanza adds `mwt` by itself where a stock tokeniser needs it.
        steps = [s for s in _STEPS if s != "mwt" or (self._folder / "mwt.pt").is_file()]
        self._parser = self._pipeline(steps, tokenize_no_ssplit=True)

    def split(self, text: str) -> Iterable[Span]:
        sentences = self._splitter(text).sentences
        return [(s.tokens[0].start_char, s.tokens[-1].end_char) for s in sentences]

    def parse(self, texts: Sequence[str], tree: bool = True) -> list[Sentence]:
        # Stanza ends a sentence at a blank line even when told not to split.
        lines = [text.replace("\n", " ") for text in texts]
        parses = self._parser.bulk_process(lines) if lines else []
        return [_sentence(text, parse) for text, parse in zip(texts, parses, strict=True)]

    def _pipeline(self, steps: list[str], **options: bool) -> Any:
        import stanza

        own = {step: self._folder / f"{step}.pt" for step in steps}
        paths = {f"{step}_model_path": str(path) for step, path in own.items() if path.is_file()}
        try:
            return stanza.Pipeline(
                "en",
                dir=str(self._folder),
                processors=",".join(steps),
                download_method=None,
                logging_level="FATAL",
                **paths,
                **options,
            )
        except Exception as error:  # Stanza and PyTorch raise many types for a bad model
            download = f"stanza.download('en', model_dir={str(self._folder)!r})"
            raise ModelError(
                f"Stanza's English models in {self._folder} are missing or damaged "
                f'({type(error).__name__}). Get them with: python -c "import stanza; {download}"'
            ) from error


def _sentence(text: str, parse: Any) -> Sentence:
    sentence = Sentence(text, 0, [], [], [], [], [], [], [], [])
    for part in parse.sentences:
        offset = len(sentence.words)
        for word in part.words:
            located = word if word.start_char is not None else word.parent
            sentence.spans.append((located.start_char, located.end_char))
            sentence.words.append(word.text)
            sentence.lemmas.append(word.lemma or word.text)
            sentence.upos.append(word.upos)
            sentence.tags.append(word.xpos or "_")
            sentence.heads.append(offset + word.head - 1 if word.head else -1)
            sentence.deps.append(word.deprel)
    sentence.chunks = find_chunks(sentence)
    return sentence
