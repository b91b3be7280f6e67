// On every staff page: announces urgent cases, and says so when the page has stopped refreshing.

import { csrfToken } from "./server.js";
import { chime } from "./sound.js";

const PATIENCE_MS = 20000;
const REMINDER_MS = 30000;
const trouble = new Map(); // by polling element
const title = document.title;
let lastArrival = null;

function announceUrgent(part) {
  const news = part.querySelector("[data-urgent]")?.dataset;
  if (!news) return;
  document.title = news.urgent === "0" ? title : `▲ ${news.urgent} · ${title}`;
  if (lastArrival !== null && Number(news.arrival) > lastArrival) chime("rising");
  lastArrival = Math.max(lastArrival, Number(news.arrival));
}

announceUrgent(document);
document.addEventListener("htmx:afterSettle", ({ target }) => announceUrgent(target));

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

// What has been typed stays on the page until it can be sent, with the token of a new login in another tab.
document.querySelector("main").addEventListener("submit", (event) => {
  const token = event.target.elements.csrfmiddlewaretoken;
  if (token) token.value = csrfToken();
  if (trouble.size) event.preventDefault();
});
