"""The preprocessor: dumps, wikitext, infoboxes, DBpedia and synonyms."""
