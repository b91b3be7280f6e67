// Shows the post with its marked spans, and lets the reader add, resize, retype and remove them.

import { Picker } from "./picker.js";

const isSame = (a, b) => ["kind", "type", "start", "end"].every((field) => a[field] === b[field]);

export class Spans {
  spans = [];
  editing = null;

  constructor(root, { onChange }) {
    this.part = (id) => root.querySelector(`#${id}`);
    this.onChange = onChange;
    this.picker = new Picker(this.part("post"), {
      onChange: () => this.followPicker(),
      onClick: (offset) => this.edit(this.covering(offset).at(-1)),
    });
    this.kinds = [...root.querySelectorAll("[data-kind]")];
    for (const button of this.kinds) {
      button.onmousedown = (event) => event.preventDefault(); // keeps the focus where Enter goes on
      button.onclick = () => this.mark(button.dataset);
    }
    this.part("unpick").onclick = () => this.edit(null);
    this.part("unmark").onclick = () => this.remove(this.editing);
  }

  start(text, spans) {
    this.spans = spans;
    this.picker.start(text);
    this.draw();
    this.part("post").scrollTop = 0;
  }

  change(spans) {
    this.spans = spans.filter((span, number) => spans.findIndex((other) => isSame(span, other)) === number);
    this.edit(null);
    this.draw();
    this.onChange();
  }

  add(spans) {
    this.change([...this.spans, ...spans]);
  }

  remove(span) {
    this.change(this.spans.filter((other) => other !== span));
    this.part("post").focus({ preventScroll: true });
  }

  mark({ kind, type }) {
    const span = { kind, ...this.picker.range, ...(type && { type }) };
    if (this.editing) this.change(this.spans.map((other) => (other === this.editing ? span : other)));
    else this.add([span]);
  }

  edit(span) {
    this.editing = span;
    this.picker.pick(span, { isResizing: Boolean(span) });
    if (!span) return;
    this.part("post").focus({ preventScroll: true });
    this.picker.reveal(span);
  }

  editNext() {
    this.edit(this.spans[this.spans.indexOf(this.editing) + 1]);
  }

  followPicker() {
    const { range, isResizing } = this.picker;
    if (!isResizing) this.editing = null;
    if (this.editing && !isSame(this.editing, { ...this.editing, ...range })) {
      Object.assign(this.editing, range);
      this.draw();
      this.onChange();
    }
    this.part("kinds").dataset.mode = this.editing ? "editing" : range ? "picked" : "idle";
    this.part("picked").textContent = range ? this.text(range) : "";
    for (const button of this.kinds) {
      button.disabled = !range;
      button.ariaCurrent = Boolean(this.editing) && button === this.button(this.editing);
    }
  }

  text({ start, end }) {
    return this.picker.characters.slice(start, end).join("");
  }

  covering(offset) {
    return this.spans.filter(({ start, end }) => start <= offset && offset < end);
  }

  draw() {
    const ends = this.spans.flatMap((span) => [span.start, span.end]);
    const edges = [...new Set([0, this.picker.characters.length, ...ends])].sort((a, b) => a - b);
    const stretches = edges.slice(1).map((end, number) => this.stretch({ start: edges[number], end }));
    this.part("post").replaceChildren(...stretches);
    this.part("spans").replaceChildren(...this.spans.map((span) => this.listed(span)));
  }

  stretch(range) {
    const covering = this.covering(range.start);
    if (!covering.length) return this.text(range);
    const mark = document.createElement("mark");
    mark.textContent = this.text(range);
    mark.title = covering.map((span) => this.label(span)).join(", ");
    mark.classList.add(...covering.map((span) => span.kind));
    mark.classList.toggle("overlap", covering.length > 1);
    return mark;
  }

  button({ kind, type = "" }) {
    return this.kinds.find(({ dataset }) => dataset.kind === kind && dataset.type === type);
  }

  label(span) {
    return this.button(span)?.querySelector("span").textContent ?? span.kind;
  }

  quoted(span) {
    const row = this.part("span-row").content.firstElementChild.cloneNode(true);
    row.querySelector(".chip").classList.add(span.kind);
    row.querySelector(".chip").textContent = this.label(span);
    row.querySelector("q").textContent = this.text(span);
    return row;
  }

  listed(span) {
    const row = this.quoted(span);
    row.querySelector(".change").onclick = () => this.edit(span);
    row.querySelector(".remove").onclick = () => this.remove(span);
    return row;
  }

  showProblems(problems) {
    const list = this.part("spans");
    list.querySelectorAll(".problem").forEach((problem, number) => {
      problem.textContent = problems[`spans.${number}`]?.join(" ") ?? "";
    });
    list.querySelector(".problem:not(:empty)")?.scrollIntoView({ block: "nearest" });
  }
}
