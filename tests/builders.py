"""Short ways to put things in the database, through the product's own functions."""

from itertools import count

from accounts.models import Authenticator, Role, User
from annotation.annotations import record_annotation
from annotation.care import is_at_limit
from annotation.concerns import raise_concerns
from annotation.models import Annotation, Concern, Import, Post, Reason, Source
from annotation.posts import NewPost, store_posts
from annotation.queue import next_assignments
from triage.models import Flag
from triage.tasks import open_cases

STATUS_BAR = 14  # the queries for the notices at the top of every staff page
PASSWORD = "a long enough password"
KEY = "A" * 32  # of everyone's authenticator app
UNRELATED = {"relevance": ["unrelated"]}
_numbers = count(1)


def make_user(role=Role.VOLUNTEER, **fields):
    user = User(**{"username": f"{role}{next(_numbers)}", "role": role, **fields})
    user.set_password(PASSWORD)
    user.save()
    Authenticator.objects.create(user=user, key=KEY)
    return user


def make_post(text=None, *, source="forum", is_live=True, **fields):
    number = next(_numbers)
    source = Source.objects.get_or_create(name=source)[0]
    batch = None if is_live else Import.objects.create(source=source, is_live=False, language="en")
    post = NewPost(text or f"Bericht nummer {number}.", **{"id": str(number), **fields})
    return Post.objects.get(pk=store_posts(source=source, posts=[post], batch=batch)[0])


def about_author(*severity, **changes):
    """A complete set of answers for a post about its own author."""
    return {
        "relevance": ["strict"],
        "genre": ["personal"],
        "kind": ["own"],
        "subject": ["author"],
        "severity": list(severity),
        "wording": ["direct"],
        "risk": [],
        "protective": ["no"],
        **changes,
    }


def annotate(post, answers, *, annotator=None, spans=(), origin=Annotation.Origin.VOLUNTEER, **draw):
    return record_annotation(
        post=post, answers=answers, spans=list(spans), origin=origin, annotator=annotator, **draw
    )


def flag(post, reason=Reason.SEVERE, probability=0.8):
    """Flag a post as a model would, and return its case."""
    raise_concerns([Concern(post=post, reason=reason, probability=probability)])
    open_cases()
    return Flag.objects.filter(post=post).latest("pk").case


def next_assignment(*, annotator):
    """The post that the workbench would show now, if any."""
    return next(iter(next_assignments(annotator=annotator, is_spared=is_at_limit(annotator))), None)
