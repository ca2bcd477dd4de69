"""Page titles, as links and DBpedia IRIs spell them."""

import html
import re
from functools import lru_cache
from urllib.parse import unquote

_RESOURCE = re.compile(r"https?://(?:([a-z-]+)\.)?dbpedia\.org/resource/(.+)")


@lru_cache(20_000)
def normal_title(target: str) -> str:
    """Return the title of the page that a link leads to.

    >>> normal_title(":river_Arle#Course"), normal_title("ß")
    ('River Arle', 'ß')
    """
    if "&" in target:
        target = html.unescape(target)
    title = " ".join(target.partition("#")[0].replace("_", " ").split()).lstrip(": ")
    first = title[:1].upper()
    return first + title[1:] if len(first) == 1 else title


def plain_name(title: str) -> str:
    """Return a title without the bracket that only tells it from its namesakes.

    >>> plain_name("Willow (1988 film)")
    'Willow'
    """
    return title.rpartition(" (")[0] or title if title.endswith(")") else title


def resource(iri: str) -> tuple[str, str] | None:
    """Return the language edition and the title that a DBpedia IRI names, or None.

    Releases disagree on which characters they percent-encode, so compare titles, never IRIs.

    >>> resource("http://dbpedia.org/resource/AC/DC_%28band%29")
    ('en', 'AC/DC (band)')
    """
    found = _RESOURCE.fullmatch(iri)
    return (found[1] or "en", unquote(found[2]).replace("_", " ")) if found else None
