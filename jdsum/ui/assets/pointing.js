// Pointing at an output or a tag marks the words that it came from.

// Spans count characters as Python does, so the text is split by code point.
function lightUp(element, text, spans) {
  const characters = Array.from(text);
  const lit = characters.map(() => false);
  for (const span of spans.split(" ").filter(Boolean)) lit.fill(true, ...span.split(",").map(Number));
  element.replaceChildren();
  for (let start = 0, end = 1; start < lit.length; end++) {
    if (lit[end] === lit[start]) continue;
    const run = characters.slice(start, end).join("");
    element.append(lit[start] ? Object.assign(document.createElement("mark"), { textContent: run }) : run);
    start = end;
  }
}

// A text box cannot hold marks, so they go in a copy that lies behind it.
function markPosting(spans) {
  const [mirror, box] = document.getElementById("jd").children;
  lightUp(mirror, `${box.value}\n`, spans);
  const mark = mirror.querySelector("mark");
  if (mark && (mark.offsetTop < box.scrollTop || mark.offsetTop + mark.offsetHeight > box.scrollTop + box.clientHeight)) {
    box.scrollTop = mark.offsetTop - box.clientHeight / 3;
  }
  mirror.scrollTop = box.scrollTop;
  box.onscroll = () => (mirror.scrollTop = box.scrollTop);
  return () => mirror.replaceChildren();
}

// An update reuses text nodes, so the item's line stays and a marked copy takes its place.
function markItem(line, spans) {
  const marked = Object.assign(document.createElement("span"), { className: "lit" });
  lightUp(marked, line.textContent, spans);
  line.after(marked);
  return () => marked.remove();
}

let unmark = null;
function point({ target }) {
  unmark?.();
  const quoting = target?.closest?.("#results:not(.stale, [aria-busy=true]) [data-quote]");
  const phrase = target?.closest?.("[data-spans]");
  const line = phrase?.closest(".row")?.querySelector(".source .text");
  unmark = quoting ? markPosting(quoting.dataset.quote) : line ? markItem(line, phrase.dataset.spans) : null;
}
listen("pointerover", point);
listen("focusin", point);
listen("input", () => point({}));
