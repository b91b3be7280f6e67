"""The feature groups under the thesis's names, in the order of their columns."""

LSA_SIZES = (20, 50, 100, 200)

NGRAM_GROUPS = ("W1", "W2", "W3", "LEM1", "LEM2", "LEM3", "WCH2", "WCH3", "WCH4", "LCH2", "LCH3", "LCH4")
TERM_GROUPS = ("TERM-exact", "TERM-local", "TERM-global")
BINARY_GROUPS = (*NGRAM_GROUPS, *TERM_GROUPS)

THESIS_GROUPS = (
    *BINARY_GROUPS,
    *(
        f"{lexicon}-{measure}{layer}"
        for lexicon in ("PAT", "DUO")
        for layer in ("", "-last")
        for measure in ("ratio+", "ratio-", "sum")
    ),
    *(f"EMO-{measure}" for measure in ("ratio+", "ratio-", "sum", "count+", "count-")),
    *(f"LSA-{size}{kind}" for kind in ("", "-avg") for size in LSA_SIZES),
    *(f"NE-{measure}" for measure in ("presence", "count", "unique")),
    "LENGTH",
    "CAPS-char",
    "CAPS-token",
)
PROPOSED_GROUPS = ("ALLNESS", "CODESWITCH", "POS", "READABILITY", "TOPICS", "TFIDF")
GROUPS = (*THESIS_GROUPS, *PROPOSED_GROUPS)
