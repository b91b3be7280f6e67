// The workbench's keys. A letter presses the visible button that has it as its data-key.

const STEPS = {
  ArrowLeft: ["word", false],
  ArrowRight: ["word", true],
  ArrowUp: ["sentence", false],
  ArrowDown: ["sentence", true],
};

const visible = (selector) => [...document.querySelectorAll(selector)].find((one) => one.checkVisibility());

// By position, because digits need Shift on Belgian keyboards. Without Num Lock the keypad has no digits.
function digitOf({ code, key }) {
  return code.match(/^Digit(\d)$/)?.[1] ?? (code.startsWith("Numpad") ? key.match(/^\d$/)?.[0] : undefined);
}

function buttonFor(event, usesLetters) {
  if (event.key === "Enter" && event.target.matches("a, summary, button:not(.tick)")) return null;
  const key = digitOf(event) ?? event.key.toLowerCase();
  return key.length > 1 || usesLetters ? visible(`[data-key="${CSS.escape(key)}"]`) : null;
}

export function listen({ spans, usesLetters, isBusy }) {
  const post = document.getElementById("post");

  function step(event) {
    const [unit, isForward] = STEPS[event.key];
    // Up and down scroll the page until the post has the focus; Alt and an arrow is the browser's Back.
    if ((unit === "sentence" && event.target !== post) || (event.altKey && !event.shiftKey)) return;
    event.preventDefault();
    post.focus({ preventScroll: true });
    spans.picker.step(event.altKey ? "grapheme" : unit, { isForward, movesEnd: event.shiftKey });
  }

  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.target.matches("input, select, textarea")) return;
    const isReading = post.checkVisibility() && !isBusy();
    if (isReading) spans.picker.followSelection();
    if (event.key in STEPS) return isReading && step(event);
    if (event.altKey) return;
    if (event.key.toLowerCase() === "e" && usesLetters) return isReading && spans.editNext();
    const button = buttonFor(event, usesLetters);
    if (!button) return;
    event.preventDefault();
    // A held key must not answer for posts that nobody has read.
    if (!event.repeat && (!isBusy() || "always" in button.dataset)) button.click();
  });
}
