"""Cuts text into tokens, and says which of them must never change."""

import re

LONGEST_WORD = 40

_PROTECTED = r"""
    (?i:https?://|www\.)\S+
  | [\w.+-]{1,64}@[\w-]{1,63}\.\w[\w.-]*
  | [\w-]{1,63}\.(?:be|nl|com|net|org|eu)\b(?:/\S*)?
  | [@\#]\w+ | &\#?\w{2,8}; | \[/?\w{1,10}\]
  | [:;=]['-]?(?:[()|/\\$@*]+|[DPpOoSsdx]+(?!\w)) | </?3+ | [xX][dDpP]+(?!\w) | \([a-zA-Z]\)
"""
_LETTER = r"[\w\u0300-\u036f]"
# Inside a word, symbols may stand for letters or part them: z*lfm@@rd, z.e.l.f, m'n.
_WORD = rf"""
    (?:['’](?=(?i:[ktnmrs]|ns)\b(?!['’]))|\$(?=[a-z]{{3}}))?
    (?: (?:[^\W\d_]\.){{2,}}[^\W\d_](?!\w)
      | {_LETTER}+ (?: (?:['’/-]|[*@$€\u00ad\u200b-\u200d\u2060]{{1,3}}) {_LETTER}+ )* )
"""
# The first branch only spares plain words the others.
TOKEN = re.compile(rf"[^\W\d_]+(?=[ ,?\n]|[.!][ ]|$)|{_PROTECTED}|{_WORD}|[.!?]+|\S", re.VERBOSE)
is_protected = re.compile(_PROTECTED, re.VERBOSE).fullmatch


def fold(token: str) -> str:
    return token.lower().replace("’", "'")


def ends_sentence(token: str) -> bool:
    return token[-1] in '.!?…:"“\n' or bool(is_protected(token))


def with_case_of(written: str, standard: str) -> str:
    if written.isupper() and len(written) > 1:
        return standard.upper()
    return capitalized(standard) if written.lstrip("'’")[:1].isupper() else standard


def capitalized(words: str) -> str:
    return "IJ" + words[2:] if words.startswith("ij") else words[:1].upper() + words[1:]
