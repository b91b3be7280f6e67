"""Hides handles, addresses and phone numbers, a dot for each character, so that offsets stay valid."""

import re

DOT = "•"
_DOMAINS = "com|net|org|be|nl|me|gg|ly|tv|io|app|social"
_STREETS = "straat|laan|steenweg|weg|plein|dreef|lei|kaai|kade|gracht|singel|dijk|baan|steeg"

# Each pattern has a clue that is far quicker to look for, and that most posts lack.
_RULES = [
    (re.compile(clue), re.compile(pattern, re.VERBOSE))
    for clue, pattern in (
        (
            r"/(?<=\S/)\S",
            rf"(?i) (?:https?://|(?<![\w.-])(?:[\w-]+\.)+(?:{_DOMAINS})/) \S*[\w/]",
        ),
        (r"\.(?<=[wW]{3}\.)", r"(?i) \bwww\.\S*[\w/]"),
        (r"@", r"(?<![\w.+-]) [\w.+-]+ @ [\w-]+ (?:\.[\w-]+)+"),
        (r"@", r"(?<=@)(?<!\w@) \w (?:[\w.@-]*\w)?"),
        (r"/(?<=u/)", r"(?<=\bu/) [\w-]{3,}"),
        # Nine digits or more. Not a date with its hour, and not a free number such as a helpline's.
        (
            r"\d[\d ./()-]{8}",
            r"(?<![\w.,/-]) (?!0800|\d\d[-/.]\d\d[-/.]\d{4}\b)"
            r"(?:\+\d|\(?0) (?:[ ./()-]{0,3}\d){8,13} (?!\w)",
        ),
        (r" \d", rf"\b[A-Z][\w-]{{2,40}}(?:{_STREETS})\ \d{{1,4}}[a-zA-Z]?\b"),
    )
]


def mask(text: str) -> str:
    """Masking again changes nothing."""
    earlier = None
    while text != earlier:  # what was glued to a hidden part may only then show as a number or an address
        earlier = text
        for clue, pattern in _RULES:
            if clue.search(text):
                text = pattern.sub(lambda match: DOT * len(match[0]), text)
    return text
