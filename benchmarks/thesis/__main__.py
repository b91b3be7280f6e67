"""The thesis recipe: its learners beside LIBSVM and timbl, and its results."""

from argparse import ArgumentParser
from pathlib import Path

from threadpoolctl import threadpool_limits

from benchmarks.thesis import memory, results, svm
from benchmarks.thesis.data import prepare, read_posts

arguments = ArgumentParser(description=__doc__)
arguments.add_argument("what", choices=["svm", "agreement", "memory", "grid", "variants"])
arguments.add_argument("file", type=Path, help="a CSV of English posts")
arguments.add_argument("--label", default="severe")
arguments.add_argument("--relevant", help="the column for a cascade's first step")
arguments.add_argument("--peer-folds", type=int, default=10, help="time the peer on so many of the 10 folds")
arguments.add_argument("--population", type=int, default=20)
arguments.add_argument("--generations", type=int, default=5)
arguments.add_argument(
    "--vary", nargs="+", default=["learner"], choices=["learner", "filter", "resampling", "cascade"]
)
options = arguments.parse_args()

posts = read_posts(options.file, options.label, options.relevant)
with threadpool_limits(1):
    if options.what == "variants":
        results.variants(posts, options.vary)
    else:
        problem = prepare(posts, population=options.population, generations=options.generations)
        {
            "svm": lambda: svm.speed(problem, options.peer_folds),
            "agreement": lambda: svm.agreement(problem),
            "memory": lambda: memory.speed(problem, options.peer_folds),
            "grid": lambda: results.results_grid(problem),
        }[options.what]()
