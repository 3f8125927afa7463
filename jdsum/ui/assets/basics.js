// What the other scripts share. They are joined into one scope, with this file first.
// `WORDS` and `jdsum` come from head.py.
const listen = (type, handler) => document.addEventListener(type, handler, true);

function say(key, values = {}) {
  return WORDS[key][draft.language].replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

// Unfinished pinyin is not text yet: hold back its input events, then send one.
listen("input", (event) => event.isComposing && event.stopImmediatePropagation());
listen("compositionend", (event) => event.target.dispatchEvent(new Event("input", { bubbles: true })));

// An element with `data-do` names its action. The second click of a double click would land on
// whatever the first one put there, so it does not count.
function act(root, actions) {
  root.addEventListener("click", (event) => {
    const button = event.target.closest("[data-do]");
    if (button && (event.detail < 2 || "again" in button.dataset)) actions[button.dataset.do](button);
  });
}

// Changes only the nodes that differ, so that focus, scrolling and open folds outlive an edit.
function patch(holder, html) {
  const fresh = Object.assign(document.createElement("template"), { innerHTML: html });
  patchChildren(holder, fresh.content);
}

function patchChildren(parent, fresh) {
  const olds = [...parent.childNodes];
  const news = [...fresh.childNodes];
  olds.slice(news.length).forEach((node) => node.remove());
  news.forEach((node, at) => (olds[at] ? patchNode(olds[at], node) : parent.append(node)));
}

function patchNode(old, node) {
  if (old.isEqualNode(node)) return;
  if (old.nodeName !== node.nodeName || !(node instanceof Element)) return old.replaceWith(node);
  if (old === document.activeElement && old.isContentEditable && old.dataset.key === node.dataset.key) return;
  for (const name of new Set([...old.getAttributeNames(), ...node.getAttributeNames()])) {
    const value = node.getAttribute(name);
    if (name === "open" || value === old.getAttribute(name)) continue;
    value === null ? old.removeAttribute(name) : old.setAttribute(name, value);
  }
  patchChildren(old, node);
}

function announce(text) {
  document.querySelector(".announcement")?.remove();
  const note = Object.assign(document.createElement("div"), { className: "announcement", role: "status" });
  note.textContent = text;
  document.body.append(note);
  setTimeout(() => note.remove(), 3000);
}

// navigator.clipboard is missing on a plain-HTTP address, such as a meeting room's LAN.
function copy(text, done = say("copied")) {
  if (!text) return;
  const write = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", write);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", write);
  copied ? announce(done) : prompt(say("copy_by_hand"), text);
}

listen("click", (event) => {
  const button = event.target.closest?.("[data-copy]");
  if (button) copy(button.dataset.copy, button.dataset.done);
});

// The reader's own clock, as 2027-01-31 09:30.
const now = () => new Date().toLocaleString("sv").slice(0, 16);
