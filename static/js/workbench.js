// Works through the queue. The next post is already here, so it shows while the last one is being saved.

import { $, Bench, setup, showOne } from "./bench.js";
import { Breaks } from "./care.js";

const FRESH_MS = 10 * 60_000; // well within a lease, after which the next post may be someone else's
const DONE = { save: "saved", undo: "undone", pass: "passed" };

const bench = new Bench({ onSave: save, onReply });
const breaks = new Breaks(`stretch ${setup.user}`, setup.break_minutes);
let state, receivedAt, lastSaved;

const held = () => [state.assignment, state.upcoming].filter(Boolean);
const isLeaving = ({ id }) => bench.outbox.find(id, "save", "pass");

function receive(fresh) {
  [state, receivedAt] = [fresh, Date.now()];
  $("today").textContent = state.today;
  $("team-today").textContent = state.team_today;
  $("taken").hidden = !state.has_notice || bench.outbox.calls.some((call) => call.action === "dismiss");
  $("limit").hidden = !state.is_at_limit;
}

function showNext() {
  const next = held().find((one) => !isLeaving(one));
  $("empty").hidden = Boolean(next);
  bench.show(next);
}

function offerUndo(id) {
  lastSaved = id;
  $("undo").hidden = !id;
}

function leave(action, { body, mustWait = false } = {}) {
  const { id } = bench.assignment;
  const hasNext = Date.now() - receivedAt < FRESH_MS && held().some((one) => one.id !== id && !isLeaving(one));
  bench.call(action, id, { body, isAwaited: mustWait || !hasNext });
  showOne("status", action === "save" ? "saving" : null);
  if (!bench.isBusy) showNext();
}

function save() {
  const body = bench.reading();
  offerUndo(bench.assignment.id);
  // Spans can be refused, and a severe post may be the last that this person should see today.
  leave("save", { body, mustWait: body.spans.length > 0 || bench.questions.raisesConcern });
}

function undo() {
  if (bench.isBusy) return;
  bench.call("undo", lastSaved, { isAwaited: true });
  offerUndo(null);
}

function onReply(call, reply, isAccepted) {
  if (call.action === "dismiss") return;
  if (!isAccepted) {
    offerUndo(null);
    const refused = [bench.assignment, ...held()].find((one) => one?.id === call.id);
    return refused ? bench.refuse(refused, call, reply) : showNext();
  }
  receive(reply);
  if (call.action === "save") breaks.count({ isHeavy: reply.sent_to_staff });
  const isSaving = bench.outbox.calls.some(({ action }) => action === "save");
  if (reply.sent_to_staff || !isSaving) showOne("status", reply.sent_to_staff ? "sent" : DONE[call.action]);
  if (!bench.isBusy && (call.isAwaited || !bench.assignment)) showNext();
}

$("undo").onclick = undo;
$("pass").onclick = () => leave("pass");
$("dismiss").onclick = () => {
  $("taken").hidden = true;
  bench.call("dismiss", "notices");
};

receive(JSON.parse($("state").textContent));
// Whatever was never confirmed is sent first, even if its post has since gone to someone else.
if (bench.outbox.calls.every(({ action }) => !(action in DONE))) {
  showNext();
  if (bench.assignment?.is_draft) showOne("status", "draft");
}
bench.outbox.flush();
