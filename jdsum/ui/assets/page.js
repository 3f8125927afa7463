(() => {
  // Unfinished pinyin is not text yet: hold back its input events, then send one.
  const listen = (type, handler) => document.addEventListener(type, handler, true);
  listen("input", (event) => event.isComposing && event.stopImmediatePropagation());
  listen("compositionend", (event) => event.target.dispatchEvent(new Event("input", { bubbles: true })));

  // Spans count characters as Python does, so the text is split by code point.
  function lightUp(element, text, spans) {
    const ranges = spans.split(" ").filter(Boolean).map((span) => span.split(",").map(Number));
    const parts = [];
    Array.from(text).forEach((character, at) => {
      if (!ranges.some(([start, end]) => start <= at && at < end)) return parts.push(character);
      if (!(parts.at(-1) instanceof Element)) parts.push(document.createElement("mark"));
      parts.at(-1).textContent += character;
    });
    element.replaceChildren(...parts);
    element.normalize();
  }

  let undo = () => {};
  function point(event) {
    undo();
    undo = () => {};
    const phrase = event.target.closest?.("[data-spans]");
    if (!phrase) return;
    const { source, spans } = phrase.dataset;
    if (source) {
      const tip = document.createElement("div");
      tip.className = "tip";
      lightUp(tip, source, spans);
      phrase.parentElement.append(tip);
      undo = () => tip.remove();
    } else {
      // Gradio reuses text nodes when it updates, so the original stays and a copy lies over it.
      const line = phrase.closest(".row").querySelector(".source .text");
      const copy = document.createElement("span");
      copy.className = "lit";
      lightUp(copy, line.textContent, spans);
      line.after(copy);
      undo = () => copy.remove();
    }
  }
  listen("pointerover", point);
  listen("focusin", point);

  // navigator.clipboard is missing on a plain-HTTP address, such as a meeting room's LAN.
  function copy(text) {
    const write = (event) => {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", write, { once: true });
    document.execCommand("copy");
  }

  function announce(text) {
    const note = Object.assign(document.createElement("div"), { className: "announcement", role: "status" });
    note.textContent = text;
    document.body.append(note);
    setTimeout(() => note.remove(), 2000);
  }

  listen("click", (event) => {
    const button = event.target.closest?.("[data-copy]");
    if (!button) return;
    copy(button.dataset.copy);
    announce(button.dataset.done);
  });

  window.jdsum = {
    copyLink() {
      const holder = document.querySelector("[data-link]");
      if (!holder) return;
      copy(`${location.origin}${location.pathname}?${holder.dataset.link}`);
      announce(holder.dataset.done);
    },
    download(html) {
      const href = URL.createObjectURL(new Blob([html], { type: "text/html" }));
      Object.assign(document.createElement("a"), { href, download: "jdsum-review.html" }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60000);
    },
    speak(code) {
      document.documentElement.lang = code;
      return code;
    },
  };
})();
