"""The peer: subject-verb-object triples from textacy, as JSON Lines. Usage: MODEL INPUT."""

import json
import sys

import spacy
from textacy.extract import subject_verb_object_triples

nlp = spacy.load(sys.argv[1], exclude=["ner"])
with open(sys.argv[2], encoding="utf-8") as lines:  # noqa: PTH123
    texts = (json.loads(line)["text"] for line in lines)
    for doc in nlp.pipe(texts, batch_size=32):
        for triple in subject_verb_object_triples(doc):
            print(json.dumps([" ".join(token.text for token in part) for part in triple]))
