"""The centre's labelled posts, split into those to learn from and those to judge by."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from django.conf import settings
from django.db.models.functions import Length
from scipy.cluster.hierarchy import DisjointSet

from annotation.coverage import posts_read, unread_posts
from annotation.labels import resolve_labels
from annotation.models import Annotation, Draw, Post
from annotation.work.attempts import unreadable_posts
from classifier.encoder import Encoder
from classifier.examples import Examples
from classifier.keyword import keyword_scores
from classifier.sampling import length_matched
from classifier.tasks import TASKS
from learning.encoding import Progress, read_posts
from learning.examples import Labelled, as_examples
from learning.models import Level

REFERENCE_POSTS = 3000
REFERENCE_POOL = 100_000  # to draw them from


@dataclass(kw_only=True)
class LabelledPost(Labelled):
    post: Post
    draw_probability: float | None = None  # set if it was drawn to be held out
    group: int = 0


@dataclass
class Corpus:
    everything: list[LabelledPost]

    @cached_property
    def held_out(self) -> list[LabelledPost]:
        return [item for item in self.everything if item.draw_probability]

    @cached_property
    def training(self) -> list[LabelledPost]:
        withheld = {item.group for item in self.held_out}
        return [item for item in self.everything if item.group not in withheld]


def labelled_posts(**said: bool) -> list[LabelledPost]:
    """One item for each annotated text, or for those to which some reader gave these labels."""
    by_text = defaultdict(list)
    readable = Annotation.objects.filter(is_current=True).exclude(post__in=unreadable_posts())
    if said:
        readable = readable.filter(post__in=posts_read(**said))
    for annotation in readable.select_related("post").order_by("pk").iterator():
        by_text[annotation.post.twin_key].append(annotation)
    items = []
    for annotations in by_text.values():
        post = annotations[0].post
        adjudications = [one for one in annotations if one.origin == Annotation.Origin.ADJUDICATION]
        readings = adjudications[-1:] or annotations  # what staff have overruled teaches nothing
        draws = [one.draw_probability for one in annotations if one.draw == Draw.HELD_OUT]
        items.append(
            LabelledPost(
                post=post,
                text=post.text,
                labels=resolve_labels(annotations),
                answers=[one.answers for one in readings],
                spans=[span for one in readings if one.post.text == post.text for span in one.spans],
                draw_probability=draws[0] if draws else None,
            )
        )
    return items


def reference_posts(lengths: Sequence[int]) -> list[LabelledPost]:
    """Unread posts that count as harmless: from a reference source, unflagged and without a keyword.

    They are drawn to have these lengths, or the model would learn to tell them by being short.
    """
    found_true = Post.objects.filter(sorting__verdict="true").values("twin_key")  # in a scaling test
    harmless = unread_posts().filter(source__is_reference=True, score__raised=Level.NONE)
    # The twin key is a hash, so this is a random sample that stays the same and is encoded once.
    shuffled = (
        harmless.exclude(twin_key__in=found_true)
        .exclude(pk__in=unreadable_posts())
        .order_by("twin_key", "pk")
    )
    rows = shuffled.values_list("twin_key", "pk", Length("text"))[:REFERENCE_POOL]
    pool = list({twin_key: (key, length) for twin_key, key, length in rows}.values())
    places = length_matched([length for _, length in pool], lengths, REFERENCE_POSTS)
    drawn = Post.objects.in_bulk([pool[place][0] for place in places]).values()
    posts = sorted(drawn, key=lambda post: post.twin_key)
    has_keyword = keyword_scores([post.text for post in posts], settings.POST_LANGUAGE)
    return [
        LabelledPost(post=post, text=post.text, labels=dict.fromkeys(TASKS, False))
        for post, keyword in zip(posts, has_keyword, strict=True)
        if not keyword
    ]


def load_corpus() -> Corpus:
    items = [item for item in labelled_posts() if set(item.labels.values()) != {None}]
    items += reference_posts([len(item.text) for item in items])
    _assign_groups(items)
    return Corpus(items)


def _assign_groups(items: list[LabelledPost]) -> None:
    """Join texts that share an author, also by way of a twin, so that no split can part them."""
    joined = DisjointSet(item.post.twin_key for item in items)
    read = Annotation.objects.filter(is_current=True).values("post__twin_key")
    written = [
        *Post.objects.filter(twin_key__in=read).values_list("author", "twin_key").distinct(),
        *((item.post.author_id, item.post.twin_key) for item in items),
    ]
    first_text: dict[int, int] = {}
    for author, text in written:
        if author and text in joined:
            joined.merge(first_text.setdefault(author, text), text)
    numbers: dict[int, int] = {}
    for item in items:
        item.group = numbers.setdefault(joined[item.post.twin_key], len(numbers))


def examples_of(
    items: Sequence[LabelledPost], encoder: Encoder | None, progress: Progress = lambda share: None
) -> Examples:
    readings = read_posts(encoder, [item.post for item in items], progress) if encoder else None
    return as_examples(items, readings, [item.group for item in items])
