// Shows the post with its marked spans. Offsets count code points, as the server does.

export class Spans {
  spans = [];
  characters = [];

  constructor({ post, kinds, list, row, onChange }) {
    Object.assign(this, { post, list, row, onChange });
    this.buttons = [...kinds.querySelectorAll("button")];
    for (const button of this.buttons) {
      button.onpointerdown = (event) => event.preventDefault(); // keeps the selection
      button.onclick = () => this.add(button.dataset);
    }
    document.addEventListener("selectionchange", () => this.offerKinds());
  }

  start(text, spans) {
    this.characters = [...text];
    this.spans = spans;
    this.draw();
    this.post.scrollTop = 0;
  }

  offerKinds() {
    const isSelected = this.selected() !== null;
    for (const button of this.buttons) button.disabled = !isSelected;
  }

  // The selection, cut to the post and stripped of white space.
  selected() {
    const selection = getSelection();
    if (selection.isCollapsed || !selection.getRangeAt(0).intersectsNode(this.post)) return null;
    const range = selection.getRangeAt(0);
    let start = this.offset(range.startContainer, range.startOffset) ?? 0;
    let end = this.offset(range.endContainer, range.endOffset) ?? this.characters.length;
    while (start < end && /\s/.test(this.characters[start])) start++;
    while (start < end && /\s/.test(this.characters[end - 1])) end--;
    return start < end ? { start, end } : null;
  }

  offset(node, position) {
    if (!this.post.contains(node)) return null;
    const before = new Range();
    before.setStart(this.post, 0);
    before.setEnd(node, position);
    return [...before.toString()].length;
  }

  add({ kind, type }) {
    const range = this.selected();
    if (!range) return;
    const span = { kind, ...range, ...(type && { type }) };
    if (!this.spans.some((other) => JSON.stringify(other) === JSON.stringify(span))) this.spans.push(span);
    getSelection().removeAllRanges();
    this.draw();
    this.onChange();
  }

  remove(span) {
    this.spans = this.spans.filter((other) => other !== span);
    this.draw();
    this.onChange();
  }

  text(start, end) {
    return this.characters.slice(start, end).join("");
  }

  draw() {
    const ends = this.spans.flatMap((span) => [span.start, span.end]);
    const edges = [...new Set([0, this.characters.length, ...ends])].sort((a, b) => a - b);
    this.post.replaceChildren(...edges.slice(1).map((end, number) => this.stretch(edges[number], end)));
    this.list.replaceChildren(...this.spans.map((span) => this.listed(span)));
  }

  stretch(start, end) {
    const covering = this.spans.filter((span) => span.start <= start && start < span.end);
    if (!covering.length) return this.text(start, end);
    const mark = document.createElement("mark");
    mark.textContent = this.text(start, end);
    mark.title = covering.map((span) => this.label(span)).join(", ");
    mark.classList.add(...covering.map((span) => span.kind));
    mark.classList.toggle("overlap", covering.length > 1);
    return mark;
  }

  label({ kind, type = "" }) {
    const button = this.buttons.find(({ dataset }) => dataset.kind === kind && dataset.type === type);
    return button.querySelector("span").textContent;
  }

  listed(span) {
    const row = this.row.content.firstElementChild.cloneNode(true);
    row.querySelector(".chip").classList.add(span.kind);
    row.querySelector(".chip").textContent = this.label(span);
    row.querySelector("q").textContent = this.text(span.start, span.end);
    row.querySelector("button").onclick = () => this.remove(span);
    return row;
  }

  showProblems(problems) {
    [...this.list.querySelectorAll(".problem")].forEach((problem, number) => {
      problem.textContent = problems[`spans.${number}`]?.join(" ") ?? "";
    });
    this.list.querySelector(".problem:not(:empty)")?.scrollIntoView({ block: "nearest" });
  }
}
