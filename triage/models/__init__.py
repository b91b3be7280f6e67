from triage.models.cases import Band, Case, Event, Flag, Outcome
from triage.models.policy import DeskPolicy

__all__ = ["Band", "Case", "DeskPolicy", "Event", "Flag", "Outcome"]
