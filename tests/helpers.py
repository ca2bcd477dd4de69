import json
from pathlib import Path
from xml.sax.saxutils import escape

from click.testing import CliRunner

from woe.cli import main
from woe.formats.conllu import parse_block
from woe.storage.manifest import sha256

ROOT = Path(__file__).parents[1]
DUMPS = ROOT / "dumps"
DATA = ROOT / "tests" / "data"

_UPOS = {"NNP": "PROPN", "NN": "NOUN", "PR": "PRON", "WP": "PRON", "WD": "PRON", "VB": "VERB"}
_UPOS |= {"CD": "NUM", "JJ": "ADJ", "RB": "ADV", "IN": "ADP", "DT": "DET", "MD": "AUX"}


def woe(*arguments, stdin=None, status=0):
    """Run the command in this process and check its exit status."""
    result = CliRunner().invoke(main, list(map(str, arguments)), stdin, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def error_of(*arguments, stdin=None):
    """Return the one line that a failing command prints."""
    (line,) = woe(*arguments, stdin=stdin, status=1).stderr.splitlines()
    return line


def records(text):
    return [json.loads(line) for line in text.split("\n") if line]


def triples(text):
    return [(fact["arg1"], fact["rel"], fact["arg2"]) for fact in records(text)]


def cases(name):
    return records((DATA / name).read_text("utf-8"))


def conllu(tokens):
    """Return CoNLL-U for `word/tag/head/label` tokens."""
    rows = []
    for number, token in enumerate(tokens.split(), 1):
        word, tag, head, label = token.split("/")
        upos = "AUX" if label.startswith(("aux", "cop")) else _UPOS.get(tag[:3], _UPOS.get(tag[:2]))
        rows.append(f"{number}\t{word}\t_\t{upos or 'PUNCT'}\t{tag}\t_\t{head}\t{label}\t_\t_\n")
    return "".join(rows)


def parsed(tokens):
    """Return the sentence for `word/tag/head/label` tokens, with no model involved."""
    return parse_block(conllu(tokens).splitlines())


def dump(pages, language="en"):
    """Return a dump of `{title: wikitext}`."""
    body = "".join(
        f"<page><title>{escape(title)}</title><ns>0</ns>"
        f"<revision><text>{escape(text)}</text></revision></page>\n"
        for title, text in pages.items()
    )
    namespace = "http://www.mediawiki.org/xml/export-0.11/"
    return f'<mediawiki xmlns="{namespace}" xml:lang="{language}">\n{body}</mediawiki>\n'.encode()


def rewrite(folder, name, content):
    """Change a file of a model on purpose, checksum and all."""
    (folder / name).write_bytes(content)
    manifest = json.loads((folder / "manifest.json").read_text())
    manifest["files"][name] = sha256(folder / name)
    (folder / "manifest.json").write_text(json.dumps(manifest))
