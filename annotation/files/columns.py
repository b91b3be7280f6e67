"""Which column holds which field of a post."""

import re
from collections.abc import Iterable

from django.utils.translation import gettext as _

from .errors import UnclearColumns

# In lower case, without separators, the best first. Row numbers (nr, index) are no ids on purpose: they
# start again in each file, which would make different posts duplicates.
NAMES = {
    "text": """text tekst bericht berichten berichttekst tekstbericht message messages messagetext post posts
        posttext posttekst content inhoud body fulltext selftext tweet tweettext comment commenttext
        reactie""",
    "id": """idstr id postid berichtid messageid tweetid commentid reactieid statusid externalid sourceid
        bronid uuid berichtnummer""",
    "author": """author auteur username gebruikersnaam user gebruiker screenname handle authorusername
        authorhandle userusername userscreenname accountacct accountusername account authorname auteurnaam
        auteursnaam gebruikernaam nickname schrijver afzender sender poster authorid auteurid userid
        gebruikerid gebruikersid fromname name naam""",
    "posted_at": """postedat geplaatstop datumtijd datumentijd datetime createdat createdutc createdtime
        publishedat timestamp datum date postdate berichtdatum publicatiedatum plaatsingsdatum geplaatst
        gepostop posted published gepubliceerd created aangemaakt aangemaaktop tijdstempel tijdstip time
        tijd""",
    "link": "link permalink url posturl postlink berichturl berichtlink koppeling webadres uri",
    "genre": "genre platformtype soortplatform typeplatform platformsoort platform medium",
}
FIELDS = tuple(NAMES)
CLOCK_NAMES = {"time", "tijd", "tijdstip", "uur"}

_FIELD_OF = {name: field for field, names in NAMES.items() for name in names.split()}
_RANK = {name: rank for rank, name in enumerate(_FIELD_OF)}
_NOISE = re.compile(r"\([^()]*\)|[\W_]")


def plain_name(name: str) -> str:
    return _NOISE.sub("", name.casefold())


def fields_named(names: Iterable[str]) -> set[str]:
    return {_FIELD_OF[key] for key in map(plain_name, names) if key in _FIELD_OF}


def text_columns(header: list[str]) -> list[str]:
    """The columns named like a text or, failing those, the nested ones such as `data.text`."""
    return _named("text", header) or [name for name in header if _named("text", name.split(".")[-1:])]


def clock_column(header: list[str], date_column: str) -> str | None:
    """The column with the time of day, where that stands apart from the date."""
    return next((name for name in header if name != date_column and plain_name(name) in CLOCK_NAMES), None)


def recognize_columns(header: list[str]) -> dict[str, str]:
    texts = text_columns(header)
    if not texts:
        raise UnclearColumns(
            _("No column is named as the text of the posts: call that column “text” in the header row."),
            header,
        )
    if len(texts) > 1:
        raise UnclearColumns(
            _("Both “%(first)s” and “%(second)s” could be the text of the posts: rename one of them.")
            % {"first": texts[0], "second": texts[1]},
            header,
        )
    parent = "".join(texts[0].rpartition(".")[:2])
    candidates = {field: _named(field, header) or _named(field, header, parent) for field in FIELDS}
    return {field: names[0] for field, names in (candidates | {"text": texts}).items() if names}


def check_columns(header: list[str], chosen: dict[str, str]) -> dict[str, str]:
    columns = {field: chosen[field] for field in FIELDS if chosen.get(field)}
    if "text" not in columns:
        raise UnclearColumns(_("Choose the column that holds the text of the posts."), header)
    for name in columns.values():
        if name not in header:
            raise UnclearColumns(
                _("The file has no column “%(name)s”: choose another.") % {"name": name}, header
            )
    return columns


def _named(field: str, header: list[str], parent: str = "") -> list[str]:
    keys = {name: plain_name(name.removeprefix(parent)) for name in header}
    names = [name for name, key in keys.items() if _FIELD_OF.get(key) == field]
    return sorted(names, key=lambda name: _RANK[keys[name]])
