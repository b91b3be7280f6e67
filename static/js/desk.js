// The desk's keys, and what a case page does when its case has changed.

// A case that someone else changed is shown anew, unless that would wipe what is being filled in.
let isFillingIn = Boolean(document.querySelector("#act textarea")?.value);
document.getElementById("act")?.addEventListener("input", () => (isFillingIn = true));

document.addEventListener("htmx:afterSettle", () => {
  if (document.getElementById("changed") && !isFillingIn) location.replace(location.pathname);
});

function step(by) {
  const cases = [...document.querySelectorAll("a.case")];
  cases[Math.max(0, cases.indexOf(document.activeElement) + by)]?.focus();
}

document.addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("textarea, select, input:not([type=radio], [type=checkbox])");
  if (isTyping && event.key === "Escape") return event.target.blur();
  // Enter in a field would press the form's first button, whichever that is.
  if (event.key === "Enter" && event.target.matches("#act input")) return event.preventDefault();
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toLowerCase();
  if (key === "j" || key === "k") return step(key === "j" ? 1 : -1);
  const digit = event.code.match(/^(?:Digit|Numpad)([1-9])$/)?.[1];
  const target = digit
    ? document.querySelectorAll("[name=outcome]")[digit - 1]
    : document.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (!target || event.repeat) return;
  event.preventDefault();
  target.focus();
  target.click();
});
