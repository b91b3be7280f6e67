"""Runs a search on this machine's cores. The heavy work releases the GIL, so threads share one problem."""

from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor

from threadpoolctl import threadpool_limits

from classifier.thesis.problem import Problem
from classifier.thesis.search import Search


def advance(search: Search, problem: Problem, threads: int) -> Generator[str, None, None]:
    """Yields each candidate once the search has its score. Close the iterator to stop early."""
    pool = ThreadPoolExecutor(threads)
    with threadpool_limits(1):
        try:
            while not search.done:
                candidates = search.ask()
                for candidate, fitness in zip(candidates, pool.map(problem.score, candidates), strict=True):
                    search.tell({candidate: fitness})
                    yield candidate
        finally:
            pool.shutdown(cancel_futures=True)
