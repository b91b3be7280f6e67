"""Invented examples for the guidelines: a text, its answer and why."""

from dataclasses import replace

from django.utils.translation import gettext_lazy as _

from annotation.scheme.tree import Example, Question

EXAMPLES = {
    "relevance": (
        (
            _("I have written letters to everyone. It is calm in my head at last."),
            "strict",
            _("The word is not there, but this reads like a farewell."),
        ),
        (
            _("Train cancelled again, just kill me now."),
            "figurative",
            _("An exaggeration about an everyday annoyance."),
        ),
        (_("Raising taxes now would be political suicide."), "other_sense", _("Nobody’s life is meant.")),
        (
            _("I have been crying all week since we broke up."),
            "unrelated",
            _("Grief, with no sign of a wish to die."),
        ),
    ),
    "genre": (
        (
            _("Read this article on suicide among students. Last year that was nearly me."),
            "personal",
            _("The author adds a story of their own."),
        ),
        (
            _("The school held a memorial on Monday for a pupil who died by suicide."),
            "journalistic",
            _("It reports an event, and the writer stays out of it."),
        ),
        (
            _("Asking about suicidal thoughts does not put them in someone’s head."),
            "informative",
            _("General advice, about nobody in particular."),
        ),
    ),
    "kind": (
        (
            _("Haha, another day of wishing I was dead. Not even joking any more."),
            "own",
            _("It starts as a joke, but it is meant."),
        ),
        (
            _("My friend just sent me this: “I do not want to live any more.”"),
            "citation",
            _("The words about suicide are someone else’s."),
        ),
        (
            _("In the last episode the detective turns out to have faked his suicide."),
            "fiction",
            _("It happens only in a series."),
        ),
    ),
    "subject": (
        (
            _("Someone in my gaming group keeps saying that he wants to die."),
            "acquaintance",
            _("A contact online is someone the author knows."),
        ),
        (
            _("I still cannot believe that my favourite singer took his own life."),
            "celebrity",
            _("The author knows of him, but does not know him."),
        ),
        (
            _("Nobody would miss you, just do it."),
            "incitement",
            _("It urges someone on, so staff must see it."),
        ),
    ),
    "severity": (
        (
            _("Ten years ago I wanted to die. I am so glad that I am still here."),
            "low",
            _("The thoughts are in the past."),
        ),
        (
            _("Every evening I think that everyone would be better off without me."),
            "intermediate",
            _("Thoughts now, but no plan."),
        ),
        (
            _("My brother says that he will end it on Friday, when we are all away."),
            "high",
            _("A death wish and a time. Judge the brother, not the author."),
        ),
    ),
    "wording": (
        (_("I think about suicide every day."), "direct", _("It is said outright.")),
        (
            _("Do not bother buying me a ticket for the summer."),
            "indirect",
            _("You have to read it between the lines."),
        ),
        (
            _("My aunt died by suicide when I was small."),
            "absent",
            _("Nobody has suicidal thoughts in this post."),
        ),
    ),
    "risk": (
        (
            _("Since I lost my job and my house I see no way out."),
            "motivation",
            _("A loss is given as the reason."),
        ),
        (
            _("I tried once before, and the same feeling is back."),
            "threshold",
            _("An earlier attempt makes another more likely."),
        ),
    ),
    "protective": (
        (
            _("I only keep going for my little sister."),
            "yes",
            _("Concern for a relative holds the author back."),
        ),
        (
            _("I used to have friends, but nobody asks how I am any more."),
            "no",
            _("Support that is gone does not protect."),
        ),
    ),
}


def with_examples(question: Question) -> Question:
    options = {option.id: option for option in question.options}
    examples = (Example(text, options[answer], why) for text, answer, why in EXAMPLES[question.id])
    return replace(question, examples=tuple(examples))
