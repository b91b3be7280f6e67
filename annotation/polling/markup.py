"""HTML as the text that a reader would see."""

import re
from html import unescape
from html.parser import HTMLParser

PARAGRAPHS = {"p", "blockquote", "pre", "ul", "ol", "dl", "table", "hr", "h1", "h2", "h3", "h4", "h5", "h6"}
LINES = {"div", "li", "dt", "dd", "tr", "aside", "section", "article", "summary", "details", "figcaption"}

_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
_SPACE = re.compile(r"[ \t\r\n]+")


class _Text(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self.breaks = 0  # line breaks that are owed before the next word
        self.depth = dict.fromkeys(["blockquote", "pre", "script", "style"], 0)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._edge(tag, 1)
        if tag == "br":
            self.breaks += 1
        elif tag == "img":  # forums draw emoji as images
            self.handle_data(dict(attrs).get("alt") or "")
        elif tag in ("td", "th"):
            self.handle_data(" ")

    def handle_endtag(self, tag: str) -> None:
        self._edge(tag, -1)

    def _edge(self, tag: str, step: int) -> None:
        self.breaks = max(self.breaks, 2 if tag in PARAGRAPHS else int(tag in LINES))
        if tag in self.depth:
            self.depth[tag] = max(self.depth[tag] + step, 0)

    def handle_data(self, data: str) -> None:
        if not self.depth["pre"]:
            data = _SPACE.sub(" ", data)
            if self.breaks or not self.parts or self.parts[-1].endswith(" "):
                data = data.lstrip(" ")
        if not data or self.depth["script"] or self.depth["style"]:
            return
        if self.breaks:
            # Staff must be able to tell the author's words from those that are quoted.
            data = "\n" * min(self.breaks, 2) + ("> " if self.depth["blockquote"] else "") + data
            if self.parts:
                self.parts[-1] = self.parts[-1].rstrip(" ")
        self.parts.append(data)
        self.breaks = 0


def html_to_text(html: str) -> str:
    if not _TAG.search(html):  # RSS calls everything HTML, also plain text whose line breaks matter
        return unescape(html).strip()
    parser = _Text()
    parser.feed(html.replace("<![", "&lt;!["))  # the parser raises on sections that it does not know
    parser.close()
    return "".join(parser.parts).strip()
