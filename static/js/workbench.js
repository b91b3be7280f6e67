import { Questions } from "./questions.js";
import { send } from "./server.js";
import { Spans } from "./spans.js";

const $ = (id) => document.getElementById(id);
let assignment = null;
let lastSaved = null;
let isBusy = false;

// A draft holds option ids and offsets, never text. It outlasts a reload and a new login.
const draft = {
  read: () => JSON.parse(sessionStorage.getItem("draft")),
  write: (isSubmitted = false) =>
    sessionStorage.setItem("draft", JSON.stringify({ id: assignment.id, isSubmitted, ...reading() })),
  clear: () => sessionStorage.removeItem("draft"),
};
const reading = () => ({ answers: questions.reading(), spans: spans.spans });
const onChange = () => draft.write();
const questions = new Questions($("questions"), { onChange, onEnd: save });
const spans = new Spans({ post: $("post"), kinds: $("kinds"), list: $("spans"), row: $("span-row"), onChange });

function showStatus(name) {
  for (const status of document.querySelectorAll("[data-status]")) status.hidden = status.dataset.status !== name;
}

function show(state, kept = null) {
  assignment = state.assignment;
  $("today").textContent = state.today;
  $("undo").hidden = lastSaved === null;
  $("bench").hidden = !assignment;
  $("empty").hidden = Boolean(assignment);
  if (!assignment) return;
  const start = kept?.id === assignment.id ? kept : assignment;
  $("why").textContent = assignment.why;
  $("genre").textContent = assignment.genre;
  spans.start(assignment.text, start.spans);
  questions.start(start.answers);
  scrollTo(0, 0);
}

async function act(id, action, body = {}) {
  isBusy = true;
  $("bench").ariaBusy = true;
  showStatus(action === "save" ? "saving" : null);
  const { status, reply } = await send(id, action, body, showStatus);
  isBusy = false;
  $("bench").ariaBusy = false;
  showStatus(null);
  if (status === 404) {
    draft.clear(); // it was someone else's, or the post has been erased
    location.reload();
  }
  return status === 200 ? { state: reply } : { problems: reply };
}

async function submit(id, body) {
  const { state, problems } = await act(id, "save", body);
  if (state) {
    draft.clear();
    lastSaved = id;
    show(state);
    showStatus(state.sent_to_staff ? "sent" : "saved");
  }
  return problems;
}

async function save() {
  if (isBusy) return;
  draft.write(true);
  const problems = await submit(assignment.id, reading());
  if (!problems) return;
  draft.write();
  questions.showProblems(problems);
  spans.showProblems(problems);
}

async function undo() {
  if (isBusy) return;
  const { state } = await act(lastSaved, "undo");
  if (!state) return;
  lastSaved = null;
  show(state);
  showStatus("undone");
}

async function pass() {
  if (isBusy) return;
  const { state } = await act(assignment.id, "pass");
  if (state) show(state);
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, textarea")) return;
  // By position, because digits need Shift on Belgian keyboards.
  const digit = event.code.match(/^(?:Digit|Numpad)(\d)$/)?.[1];
  const isEnter = event.key === "Enter" && !event.target.matches("a, summary, button:not(.tick)");
  const button = isEnter
    ? $(questions.current ? "continue" : "save")
    : document.querySelector(`[data-key="${CSS.escape(event.key.toLowerCase())}"]`);
  if (digit === undefined && !button) return;
  event.preventDefault();
  if (isBusy || event.repeat) return; // a held key must not answer for posts that nobody has read
  spans.offerKinds();
  if (digit !== undefined) assignment && questions.press(digit);
  else if (button.offsetParent) button.click();
}

$("save").onclick = save;
$("undo").onclick = undo;
$("pass").onclick = pass;
document.addEventListener("keydown", onKey);

const kept = draft.read();
const state = JSON.parse($("state").textContent);
// A save that was never confirmed is sent first, even if its post has since gone to someone else.
if (!kept?.isSubmitted || (await submit(kept.id, { answers: kept.answers, spans: kept.spans }))) show(state, kept);
