"""Tells people that a case waits or that Vangnet has stalled. An alert holds a link and a band, no more."""
