// Walks the scheme's tree, which the server has written into the page.

const UNKNOWN = "unknown";

export class Questions {
  answers = {};
  current = null; // the question being asked, or null once the path is complete

  constructor(root, { onChange, onEnd }) {
    this.all = [...root.querySelectorAll(".question")];
    this.root = root;
    this.onChange = onChange;
    this.onEnd = onEnd;
    for (const question of this.all) {
      question.querySelector(".answered").onclick = () => this.ask(question);
      for (const option of question.querySelectorAll("[data-option]")) option.onclick = () => this.choose(question, option);
    }
    root.querySelector("#continue").onclick = () => this.advance();
    root.querySelector("#back").onclick = () => this.back();
    // Whoever wants examples wants them for every question.
    const examples = [...root.querySelectorAll(".examples")];
    for (const one of examples) one.ontoggle = () => examples.forEach((other) => (other.open = one.open));
  }

  get isAtStart() {
    return this.current === this.all[0];
  }

  get raisesConcern() {
    return this.path().some((question) => this.chosen(question).some((option) => option.dataset.concern));
  }

  start(answers) {
    this.answers = answers;
    const path = this.path();
    const isComplete = this.isAnswered(path.at(-1));
    this.ask(!isComplete || path.length === 1 ? path.at(-1) : null);
  }

  fill(answers) {
    this.start({ ...this.answers, ...structuredClone(answers) });
  }

  chosen(question) {
    const ids = this.answers[question.dataset.question] ?? [];
    return [...question.querySelectorAll("[data-option]")].filter((option) => ids.includes(option.dataset.option));
  }

  isAnswered(question) {
    if (question.dataset.ifNone) return question.dataset.question in this.answers;
    return this.chosen(question).some((option) => !("tickBox" in option.dataset));
  }

  following(question) {
    if (!this.isAnswered(question)) return null;
    const id = this.chosen(question).map((option) => option.dataset.then).find(Boolean) ?? question.dataset.ifNone;
    return this.all.find((other) => other.dataset.question === id) ?? null;
  }

  path() {
    const path = [];
    for (let question = this.all[0]; question; question = this.following(question)) path.push(question);
    return path;
  }

  // Answers that the path no longer leads to are not part of the annotation.
  reading() {
    const ids = this.path().map((question) => question.dataset.question);
    return Object.fromEntries(Object.entries(this.answers).filter(([id]) => ids.includes(id)));
  }

  choose(question, option) {
    const isTickBox = (one) => "tickBox" in one.dataset;
    const toggles = option.classList.contains("tick");
    const before = this.chosen(question);
    const kept = before.filter((one) => {
      if (one === option) return false;
      return isTickBox(option) || isTickBox(one) || (toggles && one.dataset.option !== UNKNOWN);
    });
    const after = toggles && before.includes(option) ? kept : [...kept, option];
    const inOrder = [...question.querySelectorAll("[data-option]")].filter((one) => after.includes(one));
    this.answers[question.dataset.question] = inOrder.map((one) => one.dataset.option);
    if (toggles) this.ask(question, { focus: false });
    else this.advance();
  }

  advance() {
    const question = this.current;
    if (question.dataset.ifNone) this.answers[question.dataset.question] ??= [];
    if (!this.isAnswered(question)) return;
    this.answers = this.reading();
    const next = this.following(question);
    if (!next && question === this.all[0]) {
      this.ask(question, { focus: false });
      this.onEnd();
    } else this.ask(next);
  }

  back() {
    const path = this.path();
    const previous = this.current ? path[path.indexOf(this.current) - 1] : path.at(-1);
    if (previous) this.ask(previous);
  }

  ask(current, { focus = true } = {}) {
    this.current = current;
    const path = this.path();
    const shown = current ? path.slice(0, path.indexOf(current) + 1) : path;
    for (const question of this.all) this.draw(question, shown.includes(question));
    const part = (id) => this.root.querySelector(id);
    part("#review").hidden = part("#save").hidden = current !== null;
    part("#continue").hidden = !current || !("several" in current.dataset || this.isAnswered(current));
    part("#continue").disabled = current !== null && !this.isAnswered(current) && !current.dataset.ifNone;
    part("#back").hidden = this.isAtStart;
    const asking = current?.querySelector(".asking") ?? part("#review");
    if (focus) asking.querySelector("h2").focus({ preventScroll: true });
    if (focus && !this.isAtStart) asking.scrollIntoView({ block: "nearest" });
    this.onChange();
  }

  draw(question, isShown) {
    const chosen = this.chosen(question);
    const summary = question.querySelector(".answered b");
    question.hidden = !isShown;
    question.querySelector(".asking").hidden = question !== this.current;
    question.querySelector(".answered").hidden = question === this.current;
    question.querySelector(".problem").textContent = "";
    summary.textContent = chosen.map((option) => option.querySelector("b").textContent).join(", ") || summary.dataset.none;
    for (const option of question.querySelectorAll("[data-option]")) option.ariaPressed = chosen.includes(option);
  }

  showProblems(problems) {
    const question = this.path().find((one) => one.dataset.question in problems);
    if (!question) return;
    this.ask(question);
    question.querySelector(".problem").textContent = problems[question.dataset.question].join(" ");
  }
}
