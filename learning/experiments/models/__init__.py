from learning.experiments.models.experiments import Experiment, Failure, Vector
from learning.experiments.models.studies import Sample, Study, Task
from learning.experiments.models.work import Candidate, Errand, Work

__all__ = ["Candidate", "Errand", "Experiment", "Failure", "Sample", "Study", "Task", "Vector", "Work"]
