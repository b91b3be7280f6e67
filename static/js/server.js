// Sends the workbench's actions, and keeps trying until the server has answered.

const RETRY_MS = 2000;
const TIMEOUT_MS = 15000;

// Read anew each time: logging in again, also in another tab, changes it.
const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? "";

export async function send(assignment, action, body, onTrouble) {
  for (;;) {
    try {
      const response = await fetch(`/annotate/${assignment}/${action}/`, {
        method: "POST",
        headers: { "Content-Type": "application/json", "X-CSRFToken": csrfToken() },
        body: JSON.stringify(body),
        signal: AbortSignal.timeout(TIMEOUT_MS),
      });
      if ([200, 400, 404].includes(response.status)) return { status: response.status, reply: await response.json() };
      onTrouble(response.status < 500 ? "expired" : "offline");
    } catch {
      onTrouble("offline");
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}
