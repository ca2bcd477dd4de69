import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.helpers import cases, records, woe
from woe.syntax.segment import split_sentences
from woe.wikipedia.dump import Site
from woe.wikipedia.infobox import read_infobox
from woe.wikipedia.outline import BrokenMarkupError, outline
from woe.wikipedia.prose import page_prose, render

MARKUP = [
    *"{{ }} {{{ [[ ]] [ ] | = '' ''' <ref> </ref> <!-- --> <nowiki> </nowiki> ".split(),
    *("<b>", "&amp;", "&#2;"),
    *(
        "\n",
        "\n*",
        "\n{|",
        "\n|}",
        "\n==",
        " ",
        "(",
        ")",
        "mill",
        "12",
        "²",
        "File:",
        "[https://a.b ",
    ),
    *("{{convert|", "{{birth date|", "{{frac|", "{{Infobox x|a=", "{{nowrap|", "{{formatnum:"),
]
LEFTOVER = re.compile(
    r"\{\{|\}\}|\[\[|\]\]|''|</?[a-zA-Z][^>]*>|&#?\w+;|\||^[*#:;=]|==|__|\d+px\b|\(\s*[,;)]|"
    r"(?:File|Image|Category):"
)


@pytest.mark.parametrize("case", cases("wikitext.jsonl"), ids=lambda case: case["id"])
def test_prose(case):
    assert page_prose(case["wikitext"], Site()) == case["prose"]


def test_links_keep_their_places():
    prose = render("''[[heron]]s'' nest ({{IPA|x}}) by [[lake_Orrin#East|the '''lake''']].", Site())
    assert prose.text == "herons nest by the lake."
    anchors = [(prose.text[link.start : link.end], link.title) for link in prose.links]
    assert anchors == [("herons", "Heron"), ("the lake", "Lake Orrin")]


def test_infobox_values():
    kind, values = read_infobox(
        "{{Infobox person | image = Ada.jpg | birth_date = {{birth date|1902|3|8}}\n"
        "| birth place = [[Askvik]], [[Caradia]] | spouse = Bo Lund (1928–1950)<br>Cy Roe\n"
        "| genre = {{flatlist|\n* [[Folk music|Folk]]\n* Jazz}} | net_worth = $4.2 million\n"
        "| years_active = 1920–present }}",
        Site(),
    )
    assert kind == "person"
    assert [(v.attribute, v.date or v.number or v.title or v.text) for v in values] == [
        ("birth_date", (1902, 3, 8)),
        ("birth_place", "Askvik"),
        ("spouse", "Bo Lund"),
        ("spouse", "Cy Roe"),
        ("genre", "Folk music"),
        ("genre", "Jazz"),
        ("net_worth", 4_200_000),
        ("years_active", (1920, 0, 0)),
    ]


@pytest.mark.parametrize("unit", ["{{a|", "[[a|", "<span>", "[https://a.b c "])
def test_tangled_markup_is_refused(unit):
    with pytest.raises(BrokenMarkupError):
        page_prose(unit * 20_000, Site())


@settings(max_examples=500)
@given(st.lists(st.sampled_from(MARKUP), max_size=25).map("".join))
def test_any_markup_gives_text_and_true_links(wikitext):
    parts = outline(wikitext)
    for box in parts.infoboxes:
        assert all(value.attribute for value in read_infobox(box, Site())[1])
    for paragraph in parts.paragraphs:
        prose = render(paragraph, Site())
        assert not re.search("[\x00-\x08]", prose.text)
        assert all(0 <= link.start < link.end <= len(prose.text) for link in prose.links)


def test_shared_cases(shared):
    for case in records((shared / "cases" / "wikitext.jsonl").read_text("utf-8")):
        prose = page_prose(case["wikitext"], Site())
        assert [text for text in case["prose_has"] if text not in prose] == [], prose
        assert [text for text in case["prose_lacks"] if text in prose] == [], prose


def test_little_markup_is_left_in_a_real_shard(shared):
    pages = records(woe("prose", shared / "data/wiki/merged/enwiki-sample-04.xml.bz2").stdout)
    sentences = [p["text"][a:b] for p in pages for a, b in split_sentences(p["text"])]
    share = sum(bool(LEFTOVER.search(sentence)) for sentence in sentences) / len(sentences)
    print(f"{share:.3%} of {len(sentences):,} sentences hold leftover markup")
    assert share < 0.002
