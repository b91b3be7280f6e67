from django.utils.translation import gettext as _

from annotation.scheme import SCHEME, Answers, Scheme


def worded(answers: Answers, scheme: Scheme = SCHEME) -> list[tuple[str, str]]:
    """Each answered question's name with its answers, in words."""
    return [
        (str(question.name), ", ".join(str(one.label) for one in question.chosen(answers)) or _("None"))
        for question in scheme.questions
        if question.id in answers
    ]
