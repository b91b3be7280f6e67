from learning.resources.models.scaling import FalseAlarm, ScalingTest, Sorting
from learning.resources.models.terms import Extraction, Proposal
from learning.resources.models.uploads import Entry, Resource

__all__ = ["Entry", "Extraction", "FalseAlarm", "Proposal", "Resource", "ScalingTest", "Sorting"]
