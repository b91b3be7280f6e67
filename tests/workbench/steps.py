"""What a volunteer does, through the functions, the calls and the page."""

from playwright.sync_api import expect

from annotation.annotations import submit_assignment
from annotation.models import Annotation
from tests.builders import UNRELATED, next_assignment

SEVERE_KEYS = ("5", "2", "1", "Enter", "2", "Enter")

# The middle of the left edge of the code point at an offset, found without the page's own code.
POINT = """(offset) => {
  const post = document.getElementById("post");
  const nodes = document.createTreeWalker(post, NodeFilter.SHOW_TEXT);
  let left = [...post.textContent].slice(0, offset).join("").length;
  while (nodes.nextNode().length <= left) left -= nodes.currentNode.length;
  const range = new Range();
  range.setStart(nodes.currentNode, left);
  range.setEnd(nodes.currentNode, left + 1);
  const box = range.getClientRects()[0];
  return [box.left + 1, box.top + box.height / 2];
}"""


def read_next(user, answers=UNRELATED, **options):
    assignment = next_assignment(annotator=user)
    return submit_assignment(assignment=assignment, answers=answers, spans=[], **options)


def call(client, action, assignment, **body):
    return client.post(f"/annotate/{assignment.pk}/{action}/", body, content_type="application/json")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def wait_for(page, status):
    expect(page.locator(f"[data-status={status}]")).to_be_visible(timeout=10_000)


def drag(page, text, words):
    start = text.index(words)
    page.mouse.move(*page.evaluate(POINT, start))
    page.mouse.down()
    page.mouse.move(*page.evaluate(POINT, start + len(words)), steps=2)
    page.mouse.up()


def tap(page, text, word):
    page.touchscreen.tap(*page.evaluate(POINT, text.index(word) + 1))


def marked_words(post):
    spans = Annotation.objects.get(post=post, is_current=True).spans
    return [(span.get("type", span["kind"]), post.text[span["start"] : span["end"]]) for span in spans]
