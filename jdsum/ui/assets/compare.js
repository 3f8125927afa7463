// The Compare tab. `draft` is its whole state: the controls show it, and the server draws from it.
const MOST_EARLIER = 10;

// Whether less than half of the text is left, at its two ends.
function isAnotherPosting(before, after) {
  const most = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < most && before[head] === after[head]) head++;
  while (head + tail < most && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return head + tail < before.length / 2;
}

jdsum.mountCompare = (element, trigger) => {
  const root = element.querySelector("[data-setup]");
  const setup = JSON.parse(root.dataset.setup);
  const find = (selector) => root.querySelector(selector);
  const exampleOf = (text) => Object.keys(setup.examples).find((name) => setup.examples[name] === text);
  const view = () => Object.fromEntries(Object.entries(setup.defaults).map(([name, usual]) => [name, name in draft.view ? draft.view[name] : usual]));
  let shown = null; // the last answer, with what was asked
  let flipped = false;

  const screen = channel(
    "screen",
    () => find("#results"),
    () => ({ text: draft.text, view: view(), corrections: draft.corrections, language: draft.language, grid: draft.grid, flipped }),
    (answer, asked) => {
      find("#refusal").textContent = answer.refused ?? "";
      if (!answer.refused) {
        point({});
        shown = { ...asked, ...answer };
        for (const [name, html] of Object.entries(answer.parts)) patch(find(`#${name}`), html);
      }
      jdsum.ready("screen");
    },
  );

  // Gives what is on the screen once it answers to the draft, or says that it does not.
  async function current() {
    await screen.settled();
    if (shown && !find("#results.stale")) return shown;
    announce(say("out_of_date"));
  }

  function keep() {
    drafts.write(draft);
    const values = { ...view(), text: draft.text, example: exampleOf(draft.text) ?? "own", best: draft.best, note: draft.note, repW: draft.repW };
    for (const control of root.querySelectorAll("input, select, textarea")) {
      const value = values[control.name];
      if (control.type === "radio") control.checked = control.value === value;
      else if (control.type === "checkbox") control.checked = value;
      else if (valueOf(control) !== value) control.value = value;
      if (control.type === "range") control.previousElementSibling.textContent = value;
    }
    root.classList.toggle("with-rep-w", draft.repW);
    find("#way-back").hidden = !draft.earlier.length;
    find("[data-do=pin]").disabled = !draft.best;
    find("#pinned").textContent = pinnedEntries().length || "";
    find("#unkept").textContent = unkept && say(unkept);
  }

  function refresh(byFlipping = false) {
    flipped = byFlipping;
    keep();
    return screen.send();
  }

  function valueOf(control) {
    if (control.type === "checkbox") return control.checked;
    if (!["range", "number"].includes(control.type)) return control.value;
    return control.value === "" ? null : control.valueAsNumber;
  }

  // Puts another posting in the box. The visitor's own stays within reach.
  function take(text, corrections = {}, shelve = "push") {
    text = text.replace(/\r\n?/g, "\n"); // as the box would, so that offsets agree
    if (text === draft.text) return;
    if (draft.text.trim() && !exampleOf(draft.text)) {
      draft.earlier[shelve]({ text: draft.text, corrections: draft.corrections });
      draft.earlier = draft.earlier.slice(-MOST_EARLIER);
    }
    Object.assign(draft, { text, corrections, best: "" });
  }

  root.addEventListener("input", ({ target }) => {
    const { name } = target;
    if (!name) return;
    const value = valueOf(target);
    if (name === "example") {
      if (value in setup.examples) take(setup.examples[value]);
    } else if (name === "text") {
      if (isAnotherPosting(draft.text, value)) Object.assign(draft, { corrections: {}, best: "" });
      draft.text = value;
    } else if (name in setup.defaults) draft.view[name] = value;
    else {
      draft[name] = value;
      return keep();
    }
    refresh(name === "prior");
  });

  root.addEventListener(
    "toggle",
    ({ target }) => {
      if (target.id !== "items" || target.open === draft.grid) return;
      draft.grid = target.open;
      refresh(flipped).then(() => target.open && target.scrollIntoView({ behavior: "smooth" }));
    },
    true,
  );

  // A correction is a tag's new text; an empty one removes the tag.
  function correct(key, text) {
    if (text === undefined) delete draft.corrections[key];
    else draft.corrections[key] = text;
    refresh(flipped);
  }

  root.addEventListener("focusout", ({ target }) => {
    if (!target.isContentEditable) return;
    const { key, original } = target.dataset;
    const text = target.textContent.replace(/\s+/g, " ").trim();
    if (text !== (draft.corrections[key] ?? original)) correct(key, text === original ? undefined : text);
  });

  root.addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (!target.isContentEditable || event.isComposing || !["Enter", "Escape"].includes(key)) return;
    event.preventDefault();
    if (key === "Escape") target.textContent = draft.corrections[target.dataset.key] ?? target.dataset.original;
    target.blur();
    getSelection().removeAllRanges();
  });

  act(root, {
    remove: (button) => correct(button.dataset.key, ""),
    restore: (button) => correct(button.dataset.key, undefined),
    async copy(button) {
      if (!(await current())) return;
      const lines = (button.closest(".job") ?? root).querySelectorAll(".line");
      copy([...lines].map((line) => line.textContent).filter(Boolean).join("\n"));
    },
    async link() {
      if (await current()) copy(`${location.origin}${location.pathname}?${shown.link}`, say("link_copied"));
    },
    resample() {
      draft.view.seed = Math.max(0, Math.trunc(view().seed)) + 1;
      refresh();
    },
    reset() {
      draft.view = { model: view().model, prior: view().prior };
      refresh();
    },
    back() {
      const { text, corrections } = draft.earlier.pop();
      take(text, corrections, "unshift");
      refresh();
    },
    async pin() {
      if (!(await current()) || !draft.best) return;
      const { text, corrections, record } = shown;
      const refusal = record ? pinEntry({ text, view: shown.view, corrections, ...record, best: draft.best, note: draft.note }, setup.review) : say("pin_empty");
      if (!refusal) Object.assign(draft, { best: "", note: "" });
      keep();
      announce(refusal ?? say("pin_done", { count: pinnedEntries().length }));
    },
    clear() {
      if (!confirm(say("clear_confirm"))) return;
      drafts.clear();
      reviews.clear();
      Object.assign(draft, drafts.read(), { language: draft.language });
      build();
      dispatchEvent(new Event("jdsum:review"));
    },
  });

  root.addEventListener("click", ({ target }) => {
    const cell = target.closest("[data-send]")?.dataset;
    if (cell) trigger("click", { text: shown.text, row: cell.row, view: { ...shown.view, strategy: cell.strategy } });
  });

  function build() {
    if (!draft.begun) Object.assign(draft, { begun: true, text: setup.examples[setup.opening] });
    patch(root, element.querySelector(`template[lang=${draft.language}]`).innerHTML);
    // The form's parts start empty; the old results hold their place until the new ones come.
    for (const [name, html] of Object.entries(shown?.parts ?? {})) patch(find(`#${name}`), html);
    find("#items").open = draft.grid;
    return refresh(flipped);
  }

  // A link is followed once and taken off the address, or a reload would undo what was done since.
  async function followLink() {
    const address = new URL(location.href);
    const ours = ["example", "lang", ...Object.keys(setup.defaults)].filter((name) => address.searchParams.has(name));
    if (!ours.length) return;
    const query = Object.fromEntries(address.searchParams);
    const answer = await call("link", { query, language: draft.language });
    if (!answer) return;
    ours.forEach((name) => address.searchParams.delete(name));
    history.replaceState(history.state, "", address);
    if (answer.refused) return answer.refused;
    if (ours.some((name) => name !== "lang")) draft.view = answer.view;
    if (answer.example) {
      take(setup.examples[answer.example]);
      draft.begun = true;
    }
  }

  followLink().then((refusal) => {
    build().then(() => {
      if (refusal) find("#refusal").textContent = refusal;
      jdsum.ready("screen");
    });
    addEventListener("jdsum:language", build);
    for (const type of ["storage", "jdsum:review"]) addEventListener(type, () => (find("#pinned").textContent = pinnedEntries().length || ""));
    jdsum.open = (text) => {
      take(text);
      refresh();
    };
  });
};
