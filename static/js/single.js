// One post outside the queue: a correction, an adjudication or an exercise. The server says what comes after.

import { $, Bench, showOne } from "./bench.js";

const { assignment, save_to: url } = JSON.parse($("state").textContent);

const bench = new Bench({
  onSave() {
    bench.call("save", assignment.id, { url, body: bench.reading(), isAwaited: true });
    showOne("status", "saving");
  },
  onReply(call, reply, isAccepted) {
    if (isAccepted) location.assign(reply.go_to);
    else bench.refuse(assignment, call, reply);
  },
});

bench.show(assignment, bench.outbox.find(assignment.id, "save")?.body);
if (assignment.is_draft) showOne("status", "draft");
bench.outbox.flush();
