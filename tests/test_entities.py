"""What a fact says besides its words: normal forms, kinds and entities."""

import pytest

import woe as library


def last(text, doc="1"):
    return list(library.Extractor(min_confidence=0).stream([(doc, text)]))[-1]


@pytest.mark.parametrize(
    ("text", "normal", "kinds"),
    [
        ("The famous painters were born in Oxlea.", "painter|be bear in|Oxlea", "common name"),
        ("Mr Lund has also won the prizes.", "Lund|win|prize", "name common"),
        ("She died on 3 March 1921.", "she|die on|1921-03-03", "pronoun date"),
        (
            "A former mayor does not sell green tea.",
            "former mayor|not sell|green tea",
            "common common",
        ),
        ("Most voters own two boats.", "most voter|own|two boat", "common common"),
        ("The total rose to 4,200.", "total|rise to|4,200", "common number"),
        ("A-1 Motors Inc owns mills.", "A-1 Motors Inc|own|mill", "name common"),
        ("The harbour was shallow.", "harbour|be|shallow", "common other"),
    ],
)
def test_normal_forms(text, normal, kinds):
    fact = last(text)
    assert "|".join([fact.normal.arg1, fact.normal.rel, fact.normal.arg2]) == normal
    assert f"{fact.kinds.arg1} {fact.kinds.arg2}" == kinds


@pytest.mark.parametrize(
    ("text", "entity"),
    [
        ("Alice Lund founded the mill. She sold it in 1990.", "Alice Lund"),
        ("Alice Lund met Peter Roe. He sold the mill.", None),
        ("Peter Roe founded the mill. Alice Lund bought it. Mr Roe moved to Ash.", "Peter Roe"),
        ("Peter Roe married Alice Roe. Roe sold the mill.", None),
        ("Peter Roe married Alice Roe. Mrs Roe sold the mill.", "Alice Roe"),
        ("Peter Roe said that Simon Lund had left. He sold the mill.", None),
        ('Peter Roe was angry. "He sold the mill."', None),
        ("Jean-Pierre Roe founded the mill. Roe sold it.", "Jean-Pierre Roe"),
        ("Acme Corp said it sold the mill.", "Acme Corp"),
        ("Halcyon is a company. The company sold the mill.", "Halcyon"),
        ("Halcyon is a company. Corvid is a company. The company sold the mill.", None),
        ("He sold the mill.", None),
    ],
)
def test_a_subject_is_resolved_only_where_there_is_no_doubt(text, entity):
    assert last(text).entities.arg1 == entity


def test_an_article_is_about_its_title():
    text = "Tova Renner (1902–1979) was a painter. She died in Ash."
    assert last(text, "Tova Renner (painter)").entities.arg1 == "Tova Renner"
    assert last("Skarn is a village. It has a mill.", "Skarn").entities.arg1 == "Skarn"
    assert last("Skarn is a village. It has a mill.").entities.arg1 is None


def test_nothing_carries_over_between_documents():
    texts = [("a", "Peter Roe founded the mill."), ("a", "He sold the mill.")]
    assert [f.entities.arg1 for f in library.Extractor().stream(texts)] == ["Peter Roe", None]
