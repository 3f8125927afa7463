// What the visitor's browser keeps: the draft and the review. docs/page.md gives the format.
const FORMAT = 1;
let unkept = ""; // the key of the reason, once something could not be kept

// Reads from the first storage that has the record, and writes to all of them.
function shelf(name, blank, ...storages) {
  const key = `jdsum.${name}`;
  let inMemory = null; // stands in for a storage that refuses
  let foreign = false;
  const kind = (value) => Object.prototype.toString.call(value);
  return {
    read() {
      if (inMemory) return inMemory;
      let stored = null;
      try {
        stored = JSON.parse(storages.map((storage) => window[storage].getItem(key)).find(Boolean) ?? null);
      } catch {} // Damaged or forbidden: there is nothing to restore.
      foreign = stored?.version > FORMAT;
      if (foreign) unkept = "unkept_newer";
      const record = structuredClone(blank);
      for (const field in record) {
        if (stored?.version === FORMAT && kind(stored[field]) === kind(blank[field])) record[field] = stored[field];
      }
      return record;
    },
    write(record) {
      inMemory = record;
      if (foreign) return; // A newer jdsum's record is left as it is.
      try {
        for (const storage of storages) window[storage].setItem(key, JSON.stringify({ version: FORMAT, ...record }));
        inMemory = null;
      } catch {
        unkept = "unkept_refused";
      }
    },
    clear() {
      [inMemory, foreign, unkept] = [null, false, ""];
      try {
        for (const storage of storages) window[storage].removeItem(key);
      } catch {}
    },
  };
}

// Each browser tab has its own draft, and a new one starts from the latest. The review is shared.
const drafts = shelf(
  "draft",
  { begun: false, text: "", view: {}, corrections: {}, earlier: [], language: "", grid: false, repW: false, best: "", note: "" },
  "sessionStorage",
  "localStorage",
);
const reviews = shelf("review", { entries: [] }, "localStorage");
const draft = drafts.read();
