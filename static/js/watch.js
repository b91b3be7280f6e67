// Says so when a staff page has stopped refreshing: an old page must not look like a quiet night.

import { chime } from "./sound.js";

const PATIENCE_MS = 20000;
const REMINDER_MS = 30000;
const trouble = new Map(); // by polling element

function show() {
  const causes = [...trouble.values()];
  document.getElementById("login-expired").hidden = !causes.includes("expired");
  document.getElementById("not-watching").hidden = !causes.length || causes.includes("expired");
}

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.verb === "get") detail.timeout = PATIENCE_MS;
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (!detail.elt.matches("[data-watched]")) return;
  const wasWatching = trouble.size === 0;
  if (detail.successful) trouble.delete(detail.elt);
  else trouble.set(detail.elt, [401, 403].includes(detail.xhr.status) ? "expired" : "unreachable");
  show();
  if (wasWatching && trouble.size) chime("falling");
});

setInterval(() => trouble.size && chime("falling"), REMINDER_MS);
