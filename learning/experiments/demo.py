from classifier.thesis.settings import Settings
from learning.experiments.models import Task
from learning.experiments.studies import start_study


def start_small_grid() -> None:
    """Only asked for here: a worker runs it once the demo is up. The other tasks have few labels."""
    start_study(task=Task.RELEVANT, settings=Settings(population=20, generations=8), is_grid=True)
