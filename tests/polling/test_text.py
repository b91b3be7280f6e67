from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from annotation.files import MAX_POST_CHARACTERS
from annotation.models import Post
from annotation.polling.markup import html_to_text
from tests.polling.sites import add_feed, poll, rss

ATOM = """<?xml version="1.0" encoding="iso-8859-1"?><feed xmlns="http://www.w3.org/2005/Atom"><entry>
<id>tag:blog,1</id><title>Eén &lt; twee</title><author><name>Zoë</name></author><link href="/1"/>
<updated>2024-03-01T12:00:00+01:00</updated><summary>Kort</summary>
<content type="html">&lt;p&gt;Het hele&lt;br&gt;verhaal&lt;/p&gt;</content></entry></feed>"""


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<p>een\n <b>twee</b> <br>\ndrie</p>\n<p>vier</p>", "een twee\ndrie\n\nvier"),
        ("<ul><li>a</li><li>b</li></ul>", "a\nb"),
        ("plat\nen a<b &amp; <3", "plat\nen a<b & <3"),
        ("<p>ik <3 jou &lt;b&gt;</p>", "ik <3 jou <b>"),
        ('<p>moe <img class="emoji" alt=":cry:"></p>', "moe :cry:"),
        ("<blockquote><p>van jou</p></blockquote><p>van mij</p>", "> van jou\n\nvan mij"),
        ("<style>p {}</style><script>x()</script><pre>a\n  b</pre>", "a\n  b"),
    ],
)
def test_html_becomes_the_text_that_a_reader_sees(html, text):
    assert html_to_text(html) == text


@settings(derandomize=True, database=None)
@given(st.lists(st.sampled_from(["<p>", "</pre>", "<![", "<!", "<", ">", "&#", "x", "]", "<img alt>", " "])))
def test_broken_markup_loses_nothing_that_came_before_it(pieces):
    assert html_to_text("<p>help</p>" + "".join(pieces)).startswith("help")


def test_an_atom_entry_becomes_a_post_without_the_feeds_secrets(db, site):
    site.pages["/"] = (200, {"Content-Type": "application/atom+xml"}, ATOM.encode("latin-1"))
    poll(add_feed(site.url.replace("//", "//me:secret@") + "/?token=secret"))
    post = Post.objects.get()
    assert (post.text, post.author.name) == ("Eén < twee\n\nHet hele\nverhaal", "Zoë")
    assert (post.external_id, post.link) == ("tag:blog,1", f"{site.url}/1")
    assert post.posted_at == datetime(2024, 3, 1, 11, tzinfo=UTC)


def test_untidy_entries_are_all_kept(db, site):
    site.pages["/"] = rss(
        "<item><guid>same</guid><title>a</title></item><item><guid>same</guid><title>b</title></item>",
        f"<item><guid>{'9' * 300}</guid><author>{'x' * 300}</author><title>c</title></item>",
        "<item><title>Re: van een ander</title><description>d</description><pubDate>ooit</pubDate></item>",
        "<item><title>e & f…</title><description>e & f en verder</description></item>",
        "<item><guid>empty</guid></item>",
    )
    poll(add_feed(site.url))
    assert sorted(Post.objects.values_list("text", flat=True)) == ["a", "b", "c", "d", "e & f en verder"]


def test_an_over_long_post_is_stored_whole_in_parts(db, site):
    text = " ".join(f"woord{number}" for number in range(25_000))
    site.pages["/"] = rss(f"<item><guid>7</guid><description>{text}</description></item>")
    poll(add_feed(site.url))
    parts = Post.objects.order_by("pk")
    assert [part.external_id for part in parts] == ["7", "7#2", "7#3"]
    assert " ".join(part.text for part in parts) == text
    assert max(len(part.text) for part in parts) <= MAX_POST_CHARACTERS
