import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from annotation.files import MAX_POST_CHARACTERS, settle
from tests.builders import make_post
from triage.search.criteria import Search
from triage.search.finding import find_posts
from triage.search.index import index_batch
from triage.search.words import found_spans, read_terms, words_in


@pytest.mark.parametrize(
    ("text", "typed", "is_found"),
    [
        ("Mijn leven beëindigen", "BEEINDIGEN", True),
        ("nog een keer", "Één", True),
        ("ik wil 𝐝𝐨𝐨𝐝", "dood", True),
        ("ik wil dood🥺", "dood", True),
        ("alles kapot💔💔", "💔", True),
        ("moe.zo/moe #zelf_haat", "haat zo", True),
        ("ik kan niet meer", "meer kan", True),
        ("ik kan niet meer", "kan slapen", False),
        ("ik kan niet, meer niet", "“kan niet meer”", True),
        ("ik kan het niet meer", '"kan niet meer"', False),
        ("mijn afscheidsbrief", "afscheid", False),
        ("mijn afscheidsbrief", "afscheid*", True),
        ("mijn afscheidsbrief", '"mijn afscheid"*', True),
        ("z’n laatste dag", "z'n", True),
        ("moe", "moe OR blij", False),
        ("moe", "moe NOT", False),
        ("moe", "(moe'); -- & | ! <-> \\ \"", True),
    ],
)
def test_what_is_found_and_marked(find, text, typed, is_found):
    post = make_post(text)
    assert find(typed) == [post] * is_found
    terms = read_terms(typed)
    assert all(any(found_spans(text, [term])) for term in terms) is is_found


@settings(max_examples=60, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.text(st.characters() | st.sampled_from("'\"*\\:%&|() a"), max_size=40))
@example("ǅ ß İ ½ ﷺ ｡ 가")
def test_a_post_is_found_by_its_own_text_whatever_that_holds(db, typed):
    post = make_post(settle(f"a {typed}"))
    index_batch()
    terms = read_terms(post.text)
    assert post.pk in find_posts(Search(words=terms))
    assert all(words_in(word) == [word] for term in terms for word in term.words)


@pytest.mark.parametrize("filler", ["x", "a ", "㌀", "ﷺ"])
def test_the_longest_posts_are_indexed(find, filler):
    post = make_post(f"begin {filler * MAX_POST_CHARACTERS}"[:MAX_POST_CHARACTERS])
    assert find("begin") == [post]


def test_marking_stops_within_reach_of_the_first_find():
    spans = found_spans("lang niet moe, zo moe en nog eens moe", read_terms("moe"), reach=10)
    assert [span["start"] for span in spans] == [10, 18]
