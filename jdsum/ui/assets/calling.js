// Calls to ui/calls.py, and the banner that says why a call failed.
const SESSION = Math.random().toString(36).slice(2);
const [PATIENCE, RETRY, GIVE_UP] = [1000, 2000, 90_000]; // milliseconds
const unanswered = new Set(); // a way to ask again for each view that is out of date

function showTrouble(reason) {
  let banner = document.getElementById("trouble");
  if ((banner?.dataset.reason ?? "") === reason) return;
  banner?.remove();
  document.documentElement.classList.toggle("cut-off", Boolean(reason));
  if (!reason) return;
  banner = Object.assign(document.createElement("div"), { id: "trouble", role: "alert" });
  banner.dataset.reason = reason;
  const button = document.createElement("button");
  button.textContent = say(reason === "signed_out" ? "sign_in" : "try_again");
  button.onclick = () => (reason === "signed_out" || !unanswered.size ? location.reload() : askAgain());
  banner.append(say(`trouble_${reason}`), button);
  document.body.append(banner);
}

const askAgain = () => [...unanswered].forEach((send) => send());
addEventListener("online", askAgain);

// Gradio's own calls, from the other tabs, pass through here too.
const plainFetch = window.fetch;
window.fetch = async (address, options) => {
  if (options?.method !== "POST") return plainFetch(address, options);
  try {
    const response = await plainFetch(address, options);
    const reason = { 401: "signed_out", 502: "offline", 503: "offline", 504: "offline" }[response.status];
    if (reason || (response.ok && !unanswered.size)) showTrouble(reason ?? "");
    return response;
  } catch (error) {
    if (!options.signal?.aborted) showTrouble("offline");
    throw error;
  }
};

// Gives the answer, or null once the banner says why there is none.
async function call(name, question, stopper = new AbortController()) {
  const timer = setTimeout(() => stopper.abort("slow"), GIVE_UP);
  try {
    const response = await fetch(`gradio_api/run/${name}`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ data: [question], session_hash: SESSION }),
      signal: stopper.signal,
    });
    if (response.ok) return (await response.json()).data[0];
    if (![401, 502, 503, 504].includes(response.status)) showTrouble("server");
  } catch {
    if (stopper.signal.reason !== "overtaken") showTrouble("offline");
  } finally {
    clearTimeout(timer);
  }
  return null;
}

// Keeps `view` up to date with one call in flight, and the latest question always asked last.
// `send` resolves when nothing is left to ask.
function channel(name, view, question, answered) {
  let wanted = false;
  let flight = null;
  let settled = null;
  let retry = 0;

  async function run() {
    view().ariaBusy = true;
    while (wanted) {
      wanted = false;
      flight = { stopper: new AbortController(), since: performance.now() };
      const asked = structuredClone(question());
      const answer = await call(name, asked, flight.stopper);
      if (flight.stopper.signal.reason === "overtaken") continue;
      view().classList.toggle("stale", !answer || "refused" in answer);
      if (answer) {
        unanswered.delete(send);
        if (!unanswered.size) showTrouble("");
        answered(answer, asked);
      } else unanswered.add(send);
    }
    view().ariaBusy = false;
    flight = settled = null;
    if (unanswered.has(send) && document.querySelector("#trouble[data-reason=offline]")) retry = setTimeout(send, RETRY);
  }

  function send() {
    clearTimeout(retry);
    wanted = true;
    if (flight) {
      const { stopper, since } = flight;
      setTimeout(() => stopper === flight?.stopper && stopper.abort("overtaken"), since + PATIENCE - performance.now());
    }
    return (settled ??= run());
  }

  return { send, settled: () => settled };
}
