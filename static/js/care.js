// Hides the text on request, and proposes a break after a long or a heavy stretch.

const MINUTE_MS = 60_000;
const REST_MS = 5 * MINUTE_MS;
const HEAVY_POSTS = 3;

const $ = (id) => document.getElementById(id);

function hideText(isHidden) {
  $("reading").hidden = isHidden;
  $("veil").hidden = !isHidden;
  $(isHidden ? "unhide" : "post").focus({ preventScroll: true });
}

export function offerHiding() {
  $("hide").onclick = () => hideText(true);
  $("unhide").onclick = () => hideText(false);
}

export class Breaks {
  constructor(key, minutes) {
    Object.assign(this, { key, minutes });
    this.stretch = JSON.parse(sessionStorage.getItem(key));
    if (!this.stretch) this.restart();
    $("no-break").onclick = () => this.restart();
    $("take-break").onclick = () => {
      this.restart();
      hideText(true);
    };
  }

  keep(stretch) {
    this.stretch = { ...stretch, lastAt: Date.now() };
    sessionStorage.setItem(this.key, JSON.stringify(this.stretch));
    const isLong = Date.now() - stretch.since >= this.minutes * MINUTE_MS;
    $("break").hidden = !isLong && stretch.heavy < HEAVY_POSTS;
  }

  restart() {
    this.keep({ since: Date.now(), heavy: 0 });
  }

  count({ isHeavy }) {
    if (Date.now() - this.stretch.lastAt > REST_MS) this.restart();
    this.keep({ ...this.stretch, heavy: this.stretch.heavy + isHeavy });
  }
}
