// On every staff page: announces urgent cases, and says so when the page has stopped refreshing.

import { chime } from "./sound.js";

const PATIENCE_MS = 20000;
const REMINDER_MS = 30000;
const trouble = new Set(); // the polling elements that fail
const outdated = new Set(); // the other parts whose last call failed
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

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.verb === "get") detail.timeout = PATIENCE_MS;
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (!detail.elt.matches("[data-watched]")) return;
  const wasWatching = trouble.size === 0;
  if (detail.successful) trouble.delete(detail.elt);
  else trouble.add(detail.elt);
  document.getElementById("not-watching").hidden = !trouble.size;
  if (wasWatching && trouble.size) chime("falling");
});

function markOutdated(part, isOutdated) {
  if (part.matches("[data-watched], #upload")) return; // these have a notice of their own
  if (isOutdated) outdated.add(part);
  else outdated.delete(part);
  document.getElementById("outdated").hidden = !outdated.size;
}

document.addEventListener("htmx:beforeOnLoad", ({ detail }) => markOutdated(detail.elt, detail.xhr.status >= 400));
for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, ({ detail }) => markOutdated(detail.elt, true));
}

document.addEventListener("login:active", () => {
  trouble.clear(); // the server has just answered
  document.getElementById("not-watching").hidden = true;
});

// Someone who only watches must also hear that their login is about to end.
const isAmiss = () => trouble.size || document.querySelector(".ending:not([hidden])");
document.addEventListener("login:ending", () => chime("falling"));
setInterval(() => isAmiss() && chime("falling"), REMINDER_MS);

// What has been typed stays on the page until it can be sent.
document.querySelector("main").addEventListener("submit", (event) => trouble.size && event.preventDefault());
