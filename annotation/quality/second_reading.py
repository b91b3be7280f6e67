"""Which posts are read twice to measure agreement."""

from annotation.models import Post
from annotation.quality.models import QualityPolicy


def is_double_read(post: Post) -> bool:
    """The same for all twins, and a larger share keeps the posts of a smaller one."""
    # The key's high bits, so that the draw is independent of those that use its remainder.
    return (post.twin_key >> 32) % 100 < QualityPolicy.current().second_reading_share
