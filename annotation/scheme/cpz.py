"""The scheme of the Centrum ter Preventie van Zelfdoding, after Desmet (2014).

Stored annotations refer to these ids. Wording may change; a change of meaning needs a new version.
"""

from django.utils.translation import gettext_lazy as _

from annotation.scheme.examples import with_examples
from annotation.scheme.tree import UNKNOWN, Option, Question, Scheme, SpanKind, Task


def unknown(then: str | None = None, concern: str | None = None) -> Option:
    return Option(UNKNOWN, _("I do not know"), then=then, concern=concern)


RELEVANCE = Question(
    "relevance",
    _("Relevance"),
    _("Is this post about suicide?"),
    _(
        "Suicide, attempts, thoughts and suspected suicidal behaviour all count, whoever it concerns. "
        "The word itself need not be there. In doubt, choose the more worrying reading."
    ),
    (
        Option(
            "strict", _("Yes, in the strict sense"), _("“I hope I do not wake up tomorrow”"), then="genre"
        ),
        Option(
            "figurative",
            _("Only as a figure of speech"),
            _("Also hyperbole or merely conditional use: “One more exam and I will shoot myself”"),
        ),
        Option("other_sense", _("In another sense"), _("A suicide attack, political suicide")),
        Option("unrelated", _("No, not about suicide"), _("Also sadness or stress without any sign of it")),
        unknown(),
    ),
)
GENRE = Question(
    "genre",
    _("Genre"),
    _("What sort of text is it?"),
    _(
        "Judge the post as a whole. Someone who shares an article and adds their own story writes a "
        "personal text."
    ),
    (
        Option("personal", _("Personal"), _("An experience, feeling, opinion or conversation"), then="kind"),
        Option("journalistic", _("Journalistic"), _("A news report or interview"), then="risk"),
        Option("informative", _("Informative or scientific"), _("Research, advice, a campaign"), then="risk"),
        unknown("kind"),
    ),
)
KIND = Question(
    "kind",
    _("Kind of text"),
    _("How does suicide come up?"),
    _(
        "Choose all that apply. People sometimes say through a song or a joke what they dare not say "
        "outright: if it may be meant, choose “own words” as well."
    ),
    (
        Option("own", _("In the author’s own words"), then="subject"),
        Option("citation", _("In a citation"), _("Lyrics, a poem, someone’s message"), then="subject"),
        Option("joke", _("In a joke")),
        Option("fiction", _("In other fiction"), _("A story, film or game")),
        unknown("subject"),
    ),
    several=True,
)
SUBJECT = Question(
    "subject",
    _("Subject"),
    _("Who is it about?"),
    _(
        "Choose everyone whose suicide or suicidal thoughts come up. Someone known only online counts as "
        "known."
    ),
    (
        Option("author", _("The author"), then="severity"),
        Option(
            "acquaintance",
            _("Someone the author knows"),
            _("A friend, relative or classmate"),
            then="severity",
        ),
        Option("celebrity", _("A celebrity")),
        Option("general", _("A stranger, or people in general")),
        Option("incitement", _("The author incites someone to suicide"), concern="incitement"),
        unknown("severity", concern="doubt"),
    ),
    several=True,
)
SEVERITY = Question(
    "severity",
    _("Severity"),
    _("How great is the risk for that person?"),
    _(
        "Judge the person at risk, who may be a friend of the author. If there are several, take the one "
        "who worries you most. Tick the boxes first if they apply."
    ),
    (
        Option(
            "low", _("Low"), _("No suicidal thoughts now, such as a post about a past death"), then="wording"
        ),
        Option("intermediate", _("Intermediate"), _("Suicidal thoughts"), then="wording", concern="severe"),
        Option(
            "high",
            _("High"),
            _("A death wish and a plan: time, place or method"),
            then="wording",
            concern="high",
        ),
        Option("homicide", _("Threatens to kill someone else"), concern="homicide", is_tick_box=True),
        Option("survivor", _("Survived an earlier attempt"), is_tick_box=True),
        unknown("wording", concern="doubt"),
    ),
)
WORDING = Question(
    "wording",
    _("Wording"),
    _("How are the suicidal thoughts worded?"),
    _("If the post has both direct and indirect wording, choose direct."),
    (
        Option("direct", _("Directly"), _("“I want to die”"), then="risk"),
        Option("indirect", _("Indirectly"), _("“Soon nobody will have to put up with me”"), then="risk"),
        Option("absent", _("There are none"), then="risk"),
        unknown("risk"),
    ),
)
RISK = Question(
    "risk",
    _("Risk factors"),
    _("Which risk factors are mentioned?"),
    _("Choose only what the text says. If it names none, just go on."),
    (
        Option(
            "motivation", _("A motive"), _("Loss, illness, a mental disorder, addiction"), then="protective"
        ),
        Option("method", _("A method"), then="protective"),
        Option(
            "threshold",
            _("Something that lowers the threshold"),
            _("An earlier attempt, access to means"),
            then="protective",
        ),
        unknown("protective"),
    ),
    several=True,
    if_none="protective",
)
PROTECTIVE = Question(
    "protective",
    _("Protective factors"),
    _("Is anything mentioned that protects?"),
    _(
        "Think of friends and family, professional help, health, faith, fear of pain or death, or concern "
        "for relatives."
    ),
    (Option("yes", _("Yes")), Option("no", _("No")), unknown()),
)

CPZ = Scheme(
    version=1,
    questions=tuple(
        map(with_examples, (RELEVANCE, GENRE, KIND, SUBJECT, SEVERITY, WORDING, RISK, PROTECTIVE))
    ),
    span_kinds=(
        SpanKind("alarming", _("Alarming"), "a"),
        SpanKind("suicidal", _("Suicidal"), "s", question="severity", agrees_with=("intermediate", "high")),
        SpanKind(
            "citation", _("Citation"), "c", question="kind", agrees_with=("citation",), needs_question=False
        ),
        SpanKind("risk", _("Risk: motive"), "r", "motivation", "risk", ("motivation",)),
        SpanKind("risk", _("Risk: method"), "m", "method", "risk", ("method",)),
        SpanKind("risk", _("Risk: threshold"), "d", "threshold", "risk", ("threshold",)),
        SpanKind("protective", _("Protective"), "b", question="protective", agrees_with=("yes",)),
    ),
    tasks=(
        Task("relevant", "relevance", ("strict",), _("About suicide")),
        Task("severe", "severity", ("intermediate", "high"), _("Suicidal thoughts")),
        Task("high", "severity", ("high",), _("Death wish with a plan")),
    ),
)
