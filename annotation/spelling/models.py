from django.db import models

from accounts.models import User
from annotation.models import Post

LONGEST = 80


class Correction(models.Model):
    """How a stretch of a post reads in standard Dutch.

    A later one overrules an earlier one, which stays for the models that were trained with it. Nothing that
    is learned from it is stored elsewhere, so erasing the post erases the lesson.
    """

    post = models.ForeignKey(Post, models.CASCADE, related_name="corrections")
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()
    standard = models.CharField(max_length=LONGEST)
    staff_member = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    is_searchable = models.BooleanField(default=False)  # the posts that it changes were indexed again
