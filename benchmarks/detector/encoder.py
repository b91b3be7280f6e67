"""The encoder's speed on 700-character posts, beside sentence-transformers."""

import time
from pathlib import Path

from benchmarks.detector import data, peers
from classifier.encoder import DEFAULT_SOURCE, Encoder
from classifier.sentences import sentence_spans


def main() -> None:
    arguments = data.parser(__doc__)
    arguments.add_argument("--peers", type=Path, required=True, help="a Python with sentence-transformers")
    arguments.add_argument("--posts", type=int, default=100)
    options = arguments.parse_args()
    posts = data.joined(data.column(options.data / "reference-nl.csv"))[: options.posts]
    sentences = [post[start:end] for post in posts for start, end in sentence_spans(post)]

    encoder = Encoder.load(options.cache, threads=options.threads)
    encoder.read(["Warming up."])
    start = time.perf_counter()
    encoder.read(posts)
    ours = time.perf_counter() - start
    print(f"Vangnet, posts and sentences: {len(posts) / ours:.1f} posts/s")

    workloads = {"posts": posts, "sentences": sentences}
    theirs = peers.call(options.peers, "sentence_transformers", model=DEFAULT_SOURCE, workloads=workloads)
    for name, seconds in (theirs | {"posts and sentences": sum(theirs.values())}).items():
        print(f"sentence-transformers, {name}: {len(posts) / seconds:.1f} posts/s ({seconds / ours:.1f}x)")


if __name__ == "__main__":
    main()
