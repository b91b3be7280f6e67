"""The questions that a model answers, from the broadest to the narrowest."""

TASKS = ("relevant", "severe", "high")
UNKNOWN = -1
