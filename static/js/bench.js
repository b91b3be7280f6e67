// One post with its questions, spans and suggestion: the part that the queue, a correction and practice share.

import { offerHiding } from "./care.js";
import { listen } from "./keys.js";
import { Questions } from "./questions.js";
import { Outbox } from "./server.js";
import { Spans } from "./spans.js";
import { followPost } from "./standard.js";

export const $ = (id) => document.getElementById(id);
export const setup = JSON.parse($("setup").textContent);

export function showOne(group, name) {
  for (const one of $(group).children) one.hidden = one.dataset.status !== name;
}

export class Bench {
  assignment = null;

  constructor({ onSave, onReply }) {
    const onChange = () => this.changed();
    this.onReply = onReply;
    this.questions = new Questions($("questions"), { onChange, onEnd: onSave });
    this.spans = new Spans($("bench"), { onChange });
    this.outbox = new Outbox(`outbox ${setup.user} ${location.pathname}`, {
      onReply: (call, result) => this.answered(call, result),
      onTrouble: (trouble) => showOne("trouble", trouble),
    });
    $("save").onclick = onSave;
    $("accept").onclick = () => this.accept();
    $("shortcut").onclick = () => this.questions.fill(setup.shortcut);
    offerHiding();
    listen({ spans: this.spans, usesLetters: setup.uses_keys, isBusy: () => this.isBusy });
    // The second half of a double click would land on a question or a post that nobody has read.
    const guard = (event) => (this.isBusy || event.detail > 1) && event.stopPropagation();
    $("questions").addEventListener("click", guard, { capture: true });
  }

  get isBusy() {
    return this.outbox.calls.some((call) => call.isAwaited);
  }

  reading() {
    return { answers: this.questions.reading(), spans: this.spans.spans, accepted_suggestion: this.isAccepted };
  }

  call(action, id, options = {}) {
    this.outbox.add({ action, id, url: `${$("bench").dataset.calls}${id}/${action}/`, ...options });
    $("bench").ariaBusy = this.isBusy;
  }

  answered(call, { status, reply }) {
    $("bench").ariaBusy = this.isBusy;
    if (status === 404) location.reload(); // the post has been erased
    else if (call.action !== "draft") this.onReply(call, reply, status === 200);
  }

  show(assignment, reading = null) {
    this.assignment = null; // nothing that happens while it is drawn is a change
    $("bench").hidden = !assignment;
    if (!assignment) return;
    const unsent = this.outbox.find(assignment.id, "draft")?.body;
    const start = structuredClone(reading ?? unsent ?? assignment.reading ?? { answers: {}, spans: [] });
    this.isAccepted = Boolean(start.accepted_suggestion);
    $("why").textContent = assignment.why ?? "";
    $("genre").textContent = assignment.genre ?? "";
    this.spans.start(assignment.text, start.spans);
    followPost(assignment.id ? `${$("bench").dataset.calls}${assignment.id}/standard/` : "");
    this.drawSuggestion(assignment.suggestion);
    this.questions.start(start.answers);
    this.assignment = assignment;
    this.drafted = JSON.stringify(this.reading());
    this.changed();
    scrollTo(0, 0);
  }

  changed() {
    if (!this.assignment) return;
    const { id, suggestion } = this.assignment;
    $("suggestion").hidden = !suggestion || this.isAccepted || !this.questions.isAtStart;
    const drafted = JSON.stringify(this.reading());
    if (id && drafted !== this.drafted) this.call("draft", id, { body: this.reading() });
    this.drafted = drafted;
  }

  drawSuggestion(suggestion) {
    if (!suggestion) return;
    const bold = (textContent) => Object.assign(document.createElement("b"), { textContent });
    const parts = suggestion.summary.flatMap(([question, answer]) => [" · ", `${question}: `, bold(answer)]);
    $("suggested-answers").replaceChildren(...parts.slice(1));
    const rows = suggestion.spans.map((span) => this.spans.quoted(span));
    for (const row of rows) row.querySelector(".actions").remove();
    $("suggested-spans").replaceChildren(...rows);
  }

  accept() {
    if (this.isBusy) return;
    const { answers, spans } = structuredClone(this.assignment.suggestion);
    this.isAccepted = true;
    this.spans.add(spans);
    this.questions.fill(answers);
  }

  // Shows a reading that the server has refused, with each problem in its place.
  refuse(assignment, call, problems) {
    this.show(assignment, call.body);
    if (assignment.id) this.call("draft", assignment.id, { body: call.body });
    this.questions.showProblems(problems);
    this.spans.showProblems(problems);
    showOne("status", "refused");
  }
}
