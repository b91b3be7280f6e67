import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from annotation.files import settle
from annotation.masking import mask


@pytest.mark.parametrize(
    "secret",
    [
        "an.na+x@voorbeeld.be",
        "https://voorbeeld.be/anna?x=1",
        "www.voorbeeld.nl",
        "instagram.com/anna_04",
        "0471 23 45 67",
        "0471/23.45.67",
        "+32 (0)471 23 45 67",
        "06-12345678",
        "(020) 123 45 67",
        "0031612345678",
        "Kerkstraat 12a",
    ],
)
def test_an_address_or_number_becomes_as_many_dots(secret):
    assert mask(f"😢 zie {secret}, ok?") == f"😢 zie {'•' * len(secret)}, ok?"


def test_a_handle_keeps_only_its_sign():
    assert mask("@anna_04. u/bert en @cé@mastodon.be") == f"@•••••••. u/•••• en {'@' + '•' * 14}"


@pytest.mark.parametrize(
    "text",
    [
        "bel 1813, 113 of 0800 32 123",
        "op 01-02-2024 14:30",
        "en/of 1.000.000.000 euro",
        "om 08.30 - 09.30",
        "ik @ home",
    ],
)
def test_helplines_dates_and_ordinary_words_stay(text):
    assert mask(text) == text


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.lists(
        st.sampled_from(["@", "a", ".be", "/", "u/", "0471234567", " ", "é", "\u0301", "😢", "www.", "\n"])
    )
)
def test_masking_keeps_offsets_and_settles(pieces):
    text = settle("".join(pieces))
    masked = mask(text)
    assert all(new in (old, "•") for old, new in zip(text, masked, strict=True))
    assert mask(masked) == masked == settle(masked)


@pytest.mark.parametrize("link", ["+32471234567", "an@voorbeeld.be+"])
def test_a_long_chain_of_them_is_masked_in_one_go(link):
    masked = mask(link * 6000)
    assert link[:5] not in masked
    assert mask(masked) == masked
