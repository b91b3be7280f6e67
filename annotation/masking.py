"""Hides handles, addresses and phone numbers, a dot for each character, so that offsets stay valid."""

import re

DOT = "•"
ROUNDS = 5
_DOMAINS = ("com", "net", "org", "be", "nl", "me", "gg", "ly", "tv", "io", "app", "social")
_STREETS = (
    "straat",
    "laan",
    "weg",
    "plein",
    "dreef",
    "lei",
    "kaai",
    "kade",
    "gracht",
    "singel",
    "dijk",
    "baan",
)

_AFTER_DOMAIN = "|".join(rf"(?<=\.{domain}/)" for domain in _DOMAINS)
_AFTER_STREET = "|".join(f"(?<={street} .)" for street in _STREETS)
# Nine digits or more. Not a date with its hour, and not a free number such as a helpline's.
_PHONE = r"(?:\+\d|(?<![\w.,/-])(?!0800|\d\d[-/.]\d\d[-/.]\d{4}\b)\(?0)(?:[ ./()-]{0,3}\d){8,13}(?!\w)"

# Each pattern has a clue that is far quicker to look for, and that most posts lack.
_RULES = [
    (re.compile(clue), re.compile(pattern))
    for clue, pattern in (
        ("://", r"[hH](?i:ttps?)://\S*[\w/]"),
        (r"\.(?<=[wW]{3}\.)", r"(?i)\bwww\.\S*[\w/]"),
        (f"/(?i:{_AFTER_DOMAIN})", rf"(?i)(?<![\w.-])(?:[\w-]+\.)+(?:{'|'.join(_DOMAINS)})/\S*[\w/]"),
        (r"@(?<=[\w.+-]@)", r"(?<![\w.+@-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+"),
        (r"@\w", r"(?<=@)(?<!\w@)\w(?:[\w.@-]*\w)?"),
        (r"/(?<=\bu/)", r"(?<=\bu/)[\w-]{3,}"),
        (r"[0-9][0-9 ./()-]{8}", _PHONE),
        (f"[0-9](?:{_AFTER_STREET})", rf"\b[A-Z][\w-]{{2,40}}(?:{'|'.join(_STREETS)}) \d{{1,4}}[a-zA-Z]?\b"),
    )
]
_EVERY_CLUE = re.compile(r"[\d@/]|[wW]{3}")


def mask(text: str) -> str:
    """Masking again changes nothing."""
    # What was glued to a hidden part may only then show as a number or an address.
    for _ in range(ROUNDS):
        earlier = text
        for clue, pattern in _RULES:
            if clue.search(text):
                text = pattern.sub(_dots, text)
        if text == earlier:
            return text
    return _EVERY_CLUE.sub(_dots, text)  # a chain of them could take a round for each link


def _dots(match: re.Match[str]) -> str:
    return DOT * len(match[0])
