"""Which posts have been annotated. A reading of one post counts for all its twins."""

from django.db.models import Exists, OuterRef, QuerySet

from annotation.models import Annotation, Post


def is_read(**said: bool) -> Exists:
    """A condition on a post: it or a twin has a current annotation, with these labels."""
    read = Annotation.objects.filter(is_current=True, post=OuterRef("pk"), **said)
    return Exists(Post.objects.filter(Exists(read), twin_key=OuterRef("twin_key")))


def unread_posts() -> QuerySet[Post]:
    """Each post is looked up, so take a few of these. To count them, subtract `posts_read`."""
    return Post.objects.exclude(is_read())


def posts_read(**said: bool) -> QuerySet[Post]:
    read = Annotation.objects.filter(is_current=True, **said)
    return Post.objects.filter(twin_key__in=read.values("post__twin_key"))
