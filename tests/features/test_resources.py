from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from annotation.models import Draw, Post, Source
from learning.corpus import load_corpus
from learning.resources.current import current_resources
from learning.resources.models import Entry, Extraction, Proposal, Resource
from learning.resources.tasks import propose_terms
from learning.tasks import score_posts
from tests.builders import UNRELATED, about_author, annotate, make_post, next_assignment

CORPUS = "\n".join(f"{n}: donkere gedachten, elke nacht. Wat een zware periode." for n in range(3))


def upload(client, kind, content, name="file.txt"):
    file = SimpleUploadedFile(name, content.encode())
    return client.post(reverse("resources"), {"kind": kind, "file": file}, follow=True)


def propose(client):
    client.post(reverse("term_extraction"))
    propose_terms()
    return dict(Proposal.objects.filter(state="proposed").values_list("phrase", "pk"))


def test_uploads_reach_experiments_until_they_are_deleted(client_of, admin):
    client, empty = client_of(admin), current_resources("nl")
    upload(client, "background", "een\ntwee")
    upload(client, "transcripts", "A: hallo\nB: dag")
    upload(client, "lexicon", "blij 1\nboos -1")
    assert "&lt;b&gt;plan" in upload(client, "terms", "concreet <b>plan").text
    assert vars(current_resources("nl")) == {
        "background": ["een", "twee"],
        "transcripts": ["A: hallo\nB: dag"],
        "terms": ["concreet <b>plan"],
        "lexicon": [("blij", 1), ("boos", -1)],
    }
    assert current_resources("en").fingerprint != current_resources("nl").fingerprint != empty.fingerprint
    for resource in Resource.objects.all():
        client.post(reverse("delete_resource", args=[resource.pk]))
    assert current_resources("nl").fingerprint == empty.fingerprint
    assert not Entry.objects.exists()


def test_a_refused_file_stores_nothing(client_of, admin):
    client = client_of(admin)
    assert "is empty" in upload(client, "terms", "\n \n").text
    assert "5000 entries" in upload(client, "terms", "\n".join(f"term {n}" for n in range(5001))).text
    assert not Resource.objects.exists()


def test_only_admins_upload_and_only_staff_decide(client_of, staff, volunteer):
    assert upload(client_of(staff), "terms", "plan").status_code == 403
    assert client_of(volunteer).get(reverse("terms")).status_code == 403


def test_transcripts_become_archive_posts_once_and_never_harmless_ones(client_of, admin, volunteer):
    client = client_of(admin)
    address = upload(client, "transcripts", "A: hallo\nB: dag").request["PATH_INFO"]
    Source.objects.create(name="koken", is_reference=True)
    assert "count as harmless" in client.post(address, {"source": "koken"}).text
    for _ in range(2):
        assert client.post(address, {"source": "chats"}, follow=True).status_code == 200
    post = Post.objects.get()
    assert (post.text, post.is_live, post.source.name) == ("A: hallo\nB: dag", False, "chats")
    assert next_assignment(annotator=volunteer).post == post


def test_staff_accept_proposed_terms_and_are_not_asked_twice(client_of, admin, staff):
    upload(client_of(admin), "background", CORPUS)
    client = client_of(staff)
    proposed = propose(client)
    assert set(proposed) == {"donkere gedachten", "zware periode"}
    assert current_resources("nl").terms == []
    client.post(reverse("terms"), {"terms": proposed["donkere gedachten"], "state": "accepted"})
    client.post(reverse("terms"), {"terms": proposed["zware periode"], "state": "rejected"})
    assert current_resources("nl").terms == ["donkere gedachten"]
    upload(client_of(admin), "background", "\n".join(f"{n} zware periodes" for n in range(9)))
    assert propose(client) == {}
    assert {extraction.state for extraction in Extraction.objects.all()} == {"done"}


def test_open_proposals_go_with_their_corpus(client_of, admin):
    upload(client := client_of(admin), "background", CORPUS)
    assert propose(client)
    client.post(reverse("delete_resource", args=[Resource.objects.get().pk]))
    assert not Proposal.objects.exists()


def test_suicidal_spans_give_terms_unless_their_post_is_held_out(client_of, admin):
    upload(client := client_of(admin), "background", "Iets anders.")
    for number in range(3):
        for phrase, draw in (
            ("eeuwige rust", {}),
            ("enige uitweg", {"draw": Draw.HELD_OUT, "draw_probability": 1}),
        ):
            span = {"kind": "suicidal", "start": 0, "end": len(phrase)}
            post = make_post(f"{phrase}, en groene thee {number}")
            annotate(post, about_author("intermediate"), spans=[span], **draw)
    assert set(propose(client)) == {"eeuwige rust"}


def test_reference_posts_match_the_lengths_of_annotated_ones(starter, monkeypatch):
    monkeypatch.setattr("learning.corpus.REFERENCE_POSTS", 4)
    for number in range(6):
        for repeats in (1, 10):
            make_post(f"{number} {'Lekkere soep gemaakt. ' * repeats}", source="koken")
    Source.objects.update(is_reference=True)
    score_posts()
    for length in (20, 210, 220, 230):
        annotate(make_post("a" * length), UNRELATED)
    assert sorted(len(item.text) // 100 for item in load_corpus().training if not item.answers) == [
        0,
        2,
        2,
        2,
    ]
