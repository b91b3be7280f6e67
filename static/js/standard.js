// Shows a post in standard Dutch under the original, which keeps its markings and offsets.

async function fill(panel) {
  const { url } = panel.dataset;
  const place = panel.querySelector("div");
  place.replaceChildren();
  if (!panel.open || !url) return;
  const response = await fetch(url, { redirect: "error" }).catch(() => null);
  const html = response?.ok && (await response.text());
  if (url !== panel.dataset.url) return; // the workbench has moved on
  if (html) place.innerHTML = html;
  else place.textContent = place.dataset.failed;
}

// The panel stays open from one post to the next.
export function followPost(url) {
  const panel = document.querySelector("details.standard");
  if (!panel) return;
  panel.hidden = !url;
  panel.dataset.url = url;
  fill(panel);
}

document.addEventListener("toggle", ({ target }) => target.matches("details.standard") && fill(target), true);
for (const panel of document.querySelectorAll("details.standard[open]")) fill(panel);
