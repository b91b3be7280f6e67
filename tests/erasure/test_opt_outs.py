import json

import pytest
from django.db import transaction
from django.urls import reverse

from annotation.files import UnreadableFile
from annotation.models import Import, OptOutList, Post, RejectedRow, Source
from annotation.posts import NewPost, Offer, admitted
from tests.builders import UNRELATED, annotate, make_post
from tests.erasure.steps import NAME, PHRASE, command, erase, holds, tables_holding
from tests.polling.sites import Forum, add_feed, poll
from vangnet.erasure import list_file
from vangnet.erasure.opt_outs import FILE, apply_file
from vangnet.erasure.tasks import run_erasures

pytestmark = pytest.mark.usefixtures("quick")


def is_let_in(source="forum", **post):
    source = Source.objects.get_or_create(name=source)[0]
    return not Offer(source, [NewPost(**{"text": "Iets nieuws", **post})]).store().opted_out


def test_an_author_without_posts_is_kept_out_in_any_spelling_and_after_a_renaming():
    make_post()
    assert "no posts by this author" in command("erase", "--source", "forum", "--author", NAME, "--yes")[1]
    Source.objects.update(name="praatforum")
    for source in ("praatforum", "Forum"):
        for name in (NAME, "ZOE\u0308_kanarie77", "Ｚoë_Kanarie77"):
            assert not is_let_in(source, author=name)
    assert not holds(FILE.read_bytes()) and not tables_holding()
    assert is_let_in("praatforum", author="Zoe_Kanarie77") and is_let_in("chat", author=NAME)


def test_an_erased_post_stays_out_but_its_author_does_not():
    make_post(PHRASE, author=NAME, id="a")
    erase("a", by="--post")
    assert not is_let_in(id="a") and is_let_in(id="A", author=NAME)


@pytest.mark.parametrize("name", ["import_posts", "import_annotations"])
def test_a_file_says_how_many_rows_were_left_out_and_keeps_none_of_them(name, tmp_path):
    make_post(author=NAME, id="1")
    erase()
    rows = (
        f"id,auteur,tekst,severe\n1,,Zonder naam,1\n2,{NAME},{PHRASE},1\n3,{NAME},,1\n4,Bo,Dag,0\n5,Bo,,0\n"
    )
    (tmp_path / "posts.csv").write_text(rows)
    counts = json.loads(command(name, tmp_path / "posts.csv", "--source", "forum", "--json")[0])
    assert [counts[key] for key in ("created", "duplicates", "rejected", "opted_out")] == [1, 0, 1, 3]
    assert (Import.objects.get().differing, RejectedRow.objects.count(), tables_holding()) == (0, 1, set())


@pytest.mark.parametrize("post_id", ["", "7", "https://forum.example/7"])
def test_an_earlier_export_does_not_bring_a_post_back(post_id, tmp_path, admin, client_of):
    post = make_post(f"{PHRASE} @bo", author=NAME, id=post_id)
    annotate(post, UNRELATED)
    command("export", "--output", tmp_path / "all.jsonl")
    client_of(admin).post(f"/settings/privacy/erasure/posts/{post.pk}/", {"action": "erase", "is_sure": "on"})
    run_erasures()
    assert json.loads(command("import_posts", tmp_path / "all.jsonl", "--json")[0])["opted_out"] == 1
    assert not Post.objects.exists() and not is_let_in(text=post.text, author=NAME.upper(), id=post_id)


def test_its_bare_words_stay_out_unless_anyone_could_write_them():
    make_post(PHRASE, author=NAME), make_post("Ik kan niet meer.", author=NAME)
    erase()
    assert not is_let_in(text=PHRASE)
    assert is_let_in(text=PHRASE, author="Bo") and is_let_in(text="Ik kan niet meer.")


def test_a_feed_leaves_the_author_out(site):
    site.pages["/posts.json"] = forum = Forum(1)
    poll(feed := add_feed(site.url, kind="discourse"))
    assert "Posts erased: 1." in erase("Lotte")
    forum.count = 3
    poll(feed)
    assert (Post.objects.count(), feed.failures) == (0, 0)


def test_staff_who_report_such_a_post_are_told_why_it_was_not_stored(staff, client_of):
    make_post(author=NAME)
    erase()
    report = {"text": PHRASE, "reason": "severe", "source": "forum", "author": NAME}
    assert "opt-out list" in client_of(staff).post(reverse("report"), report).text
    assert not Post.objects.exists()


def test_a_list_costs_a_batch_one_query(django_assert_num_queries):
    source = make_post(author=NAME).source
    erase()
    assert not is_let_in(author=NAME)
    with django_assert_num_queries(1):
        assert all(
            admitted(source, [NewPost("Dag", f"new {number}", f"Bo {number}") for number in range(500)])
        )


def test_the_file_erases_what_an_older_database_holds(tmp_path):
    make_post(PHRASE, author=NAME), make_post(author="Bo", id="b"), make_post(author="Bo", id="c")
    with transaction.atomic():
        Source.objects.update(name="renamed")
        make_post(author="Cis", source="chat")
        erase(source="renamed"), erase("b", by="--post", source="renamed"), erase("Cis", source="chat")
        transaction.set_rollback(True)
    copy = FILE.rename(tmp_path / "list.json")
    assert not OptOutList.objects.exists()
    assert apply_file(copy) == (1, 2)
    assert apply_file(copy) == (0, 0)
    assert Post.objects.get().external_id == "c" and not tables_holding()
    assert not is_let_in("chat", author="Cis") and len(list_file.read(FILE)) == 2


@pytest.mark.parametrize("content", ["", "[]", '{"format": "vangnet opt-outs 1", "lists": [{"key": 1}]}'])
def test_a_damaged_file_is_refused(content, tmp_path):
    (tmp_path / "list.json").write_text(content)
    with pytest.raises(UnreadableFile, match="damaged"):
        apply_file(tmp_path / "list.json")


def test_the_file_is_written_again_but_an_empty_database_does_not_empty_it():
    make_post(author=NAME), make_post(source="chat")
    erase()
    before = FILE.read_text()
    FILE.unlink()
    run_erasures()
    assert FILE.read_text() == before
    OptOutList.objects.all().delete()
    erase("Bo", source="chat")
    assert {one["source_name"] for one in list_file.read(FILE)} == {"forum", "chat"}
