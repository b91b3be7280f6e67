"""Links, mail addresses, handles and phone numbers. A helpline stays: naming one says something of a post."""

import re

from annotation.masking.rules import Rule, any_of

HELPLINE_NUMBERS = {"026499555", "0880767000"}  # the others are short, or start with 0800
_BELGIAN = any_of("zelfmoord1813 zelfmoordlijn 1813 awel tele-onthaal preventionsuicide 1712 watwat tejo")
_DUTCH = any_of("113 113online kindertelefoon deluisterlijn mindkorrelatie")
# The front page only: a path may lead to someone's profile or thread.
HELPLINE_SITE = re.compile(rf"(?i)(?:https?://)?(?:www\.)?(?:{_BELGIAN}\.be|{_DUTCH}\.nl)/?")

_SURE_DOMAINS = "com org be nl eu"
# Without a path, these are as likely a full stop without its space: "moe.net als gisteren".
_DOMAINS = f"{_SURE_DOMAINS} net me de fr uk co gg ly tv io ee app bio xyz info link social"
_HOST = r"(?<![\w-])(?<![\w-]\.)(?:[\w-]+\.)+"
_MAIL_HOSTS = any_of("gmail hotmail outlook icloud yahoo protonmail telenet skynet proximus ziggo kpnmail")
_AT = r"(?: ?[(\[](?:at|@)[)\]] ?| apenstaart(?:je)? | @ ?|@ )"
_DOT = r"(?:\.| \. | ?[(\[](?:dot|punt)[)\]] ?| (?:dot|punt) )"
_PLATFORMS = any_of("snap snapchat sc insta instagram ig tiktok discord telegram kik skype twitter psn")
_INITIALS = "".join(re.findall(r"\b\w", _PLATFORMS))  # most words need no second look
_GAP = r"[ ./()\u00a0\u202f\u2010-\u2015-]"
# Nine digits or more. Not a date with its hour, and not a free number.
_PHONE = (
    r"(?:\+ ?\d|(?<!\w)(?<!\d[.,/-])(?!\(?0800|\d\d[-/.]\d\d[-/.]\d{4}\b)\(?0)"
    rf"(?:{_GAP}{{0,3}}\d){{8,13}}(?!\w)"
)


def _is_helpline_or_hours(number: str) -> bool:
    is_hours = re.fullmatch(r"(?:[0-2]\d\.[0-5]\d(?: ?[-–/] ?| |$)){3,}", number)
    return bool(is_hours) or re.sub(r"\D", "", number) in HELPLINE_NUMBERS


RULES = [
    Rule("://", r"(?i)https?://\S*[\w/]", HELPLINE_SITE.fullmatch),
    Rule(r"\.(?<=[wW]{3}\.)", r"(?i)\bwww\.\S*[\w/]", HELPLINE_SITE.fullmatch),
    Rule(r"/(?<=[a-zA-Z]{2}/)", rf"(?i){_HOST}{any_of(_DOMAINS)}/\S*[\w/]"),
    Rule(r"@(?<=[\w.+-]@)", r"(?<![\w.+@-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+"),
    Rule(
        r"@|[(\[][aA][tT]| at | apenstaart",
        rf"(?i)(?<![\w.+-])[\w.+-]+(?:(?:{_AT}|@)[\w-]{{2,40}}{_DOT}{any_of(_SURE_DOMAINS)}"
        rf"|(?:{_AT}|@| at ){_MAIL_HOSTS}(?:{_DOT}{any_of(_SURE_DOMAINS)})?)\b",
    ),
    # Two of them are a disguised word: "zelfm@@rd".
    Rule(r"@\w", r"(?<=@)(?<![\w@]@)\w(?:[\w.@-]*\w)?"),
    Rule(
        rf"\.(?i:{any_of(_SURE_DOMAINS)})\b",
        rf"(?i){_HOST}{any_of(_SURE_DOMAINS)}\b",
        HELPLINE_SITE.fullmatch,
    ),
    Rule(r"/(?<=\bu/)", r"(?<=\bu/)[\w-]{3,}"),
    Rule(r"#\d{4}", r"(?<![\w.])[\w.]+#\d{4}\b"),
    # Without its @, a handle shows by the platform before it and by being no word.
    Rule(
        r"[0-9_:]",
        rf"(?i)\b(?=[{_INITIALS}])(?P<lead>{_PLATFORMS}(?: ?naam)?(?: ?[:=] ?| is | ))"
        r"(?:(?=[a-z.]{2,30}[\d_]|_)[\w.]{2,40}\w|(?:(?<=:)|(?<=: ))[\w.]{2,40}\w(?= ?(?:$|[\n,])))",
    ),
    Rule(rf"[0-9](?:{_GAP}{{0,3}}[0-9]){{8}}", _PHONE, _is_helpline_or_hours),
]
