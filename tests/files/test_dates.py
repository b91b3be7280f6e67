from datetime import datetime

import pytest

from annotation.files import rejections_as_csv

from .samples import as_csv, read, refusal


def dated(*dates):
    return as_csv([["text", "datum"], *(["hallo", date] for date in dates)])


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("4/3/2024", "2024-03-04T00:00+01"),
        ("04-03-24 14:30", "2024-03-04T14:30+01"),
        ("4.3.2024 14.30", "2024-03-04T14:30+01"),
        ("ma 04.03.24", "2024-03-04T00:00+01"),
        ("04.03.24", "2024-03-04T00:00+01"),
        ("4/7/2024, 9:05:07", "2024-07-04T09:05:07+02"),
        ("maandag 4 maart 2024 om 14u30", "2024-03-04T14:30+01"),
        ("ma. 4 mrt. 2024 14.30 uur", "2024-03-04T14:30+01"),
        ("4-okt-24", "2024-10-04T00:00+02"),
        ("March 4th, 2024 at 2:30 PM", "2024-03-04T14:30+01"),
        ("Mar 4, 2024 12:10 a.m.", "2024-03-04T00:10+01"),
        ("2024-03-04T14:30:00.250Z", "2024-03-04T14:30:00.250Z"),
        ("2024-03-04 14.30", "2024-03-04T14:30+01"),
        ("2024/03/04 14:30:00 UTC", "2024-03-04T14:30Z"),
        ("Mon, 04 Mar 2024 14:30:00 -0500 (EST)", "2024-03-04T19:30Z"),
        ("Mon Mar 04 14:30:00 +0000 2024", "2024-03-04T14:30Z"),
        ("20240304", "2024-03-04T00:00+01"),
        ("1709562600", "2024-03-04T14:30Z"),
        ("1709562600000", "2024-03-04T14:30Z"),
        ("45355,6041666667", "2024-03-04T14:30+01"),
    ],
)
def test_dates_are_read_day_first_in_the_given_zone(written, meant):
    assert read(dated(written))[0].posted_at == datetime.fromisoformat(meant)


@pytest.mark.parametrize("written", ["", "NULL", "n.v.t."])
def test_a_date_may_be_absent(written):
    assert read(dated(written))[0].posted_at is None


@pytest.mark.parametrize(
    "written", ["gisteren", "31/2/2024", "4 maart", "2024", "14:30", "4/3/2024 25:00", "1/1/1900", "1,7E+12"]
)
def test_an_impossible_or_partial_date_is_rejected(written):
    assert read(dated(written))[0].reason.startswith("The date cannot be read")


def test_a_file_that_shows_itself_month_first_is_read_so_from_its_first_row():
    rows = read(dated(*["3/4/2024"] * 200, "3/25/2024"))
    assert [f"{row.posted_at:%F}" for row in (rows[0], rows[-1])] == ["2024-03-04", "2024-03-25"]


@pytest.mark.parametrize(
    "dates", [("25/3/2024", "3/25/2024"), ("3/25/2024", "25/3/2024"), ("2024-03-04", "3/25/2024")]
)
def test_both_orders_in_one_file_are_refused(dates):
    assert refusal(dated(*dates)).startswith("The date in row 3 has day and month in another order")


def test_an_american_clock_leaves_the_order_in_doubt():
    assert read(dated("3/4/2024 2:30 PM"))[0].reason.startswith("With AM or PM")


def test_a_month_first_date_keeps_its_meaning_among_the_rejected_rows():
    rejection, _ = read("text,date\n,3/4/2024\nhallo,3/25/2024\n")
    mended = "".join(rejections_as_csv(["text", "date"], [rejection])).replace('"";', '"hoi";')
    assert f"{read(mended)[0].posted_at:%F}" == "2024-03-04"


def test_a_time_in_a_column_of_its_own_joins_the_date():
    assert read("tekst;datum;tijd\nhallo;4/3/2024;14:30\n")[0].posted_at.isoformat() == (
        "2024-03-04T14:30:00+01:00"
    )
