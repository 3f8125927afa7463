// The review. Its entries are read afresh for each change, since another tab may have added some.
const pinnedEntries = () => reviews.read().entries.filter((entry) => !entry?.removed);

// Gives the reason, if there is no room. A removed entry can be brought back until the next pin.
function pinEntry(entry, limits) {
  const entries = [...pinnedEntries(), { id: Math.random().toString(36).slice(2), pinned: now(), ...entry }];
  const characters = entries.reduce((sum, { text, note }) => sum + Array.from(text + note).length, 0);
  if (entries.length > limits.entries || characters > limits.characters) return say("pin_full", limits);
  reviews.write({ entries });
}

jdsum.mountReview = (element) => {
  const listing = element.firstElementChild;
  const question = () => ({ entries: reviews.read().entries, language: draft.language, date: now() });
  const review = channel("review", () => listing, question, (answer) => patch(listing, answer.html));

  function mark(button, removed) {
    const { entries } = reviews.read();
    reviews.write({ entries: entries.map((entry) => (entry.id === button.dataset.entry ? { ...entry, removed } : entry)) });
    dispatchEvent(new Event("jdsum:review"));
  }

  act(listing, {
    remove: (button) => mark(button, true),
    restore: (button) => mark(button, false),
    async download() {
      const answer = await call("report", question());
      if (answer?.refused) announce(answer.refused);
      if (!answer?.html) return;
      const href = URL.createObjectURL(new Blob([answer.html], { type: "text/html" }));
      Object.assign(document.createElement("a"), { href, download: `jdsum-review-${now().slice(0, 10)}.html` }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    },
  });

  // It is drawn only while it can be seen.
  const draw = () => element.offsetParent && review.send();
  new IntersectionObserver(([seen]) => seen.isIntersecting && draw()).observe(element);
  for (const type of ["jdsum:language", "jdsum:review"]) addEventListener(type, draw);
  addEventListener("storage", ({ key }) => key === "jdsum.review" && draw());
};
