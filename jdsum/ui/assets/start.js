// The page stays hidden until it speaks the visitor's language and has its first results.
const awaited = new Set(["labels", "screen"]);
jdsum.ready = (part) => {
  awaited.delete(part);
  if (!awaited.size) document.documentElement.classList.add("ready");
};

const linked = new URLSearchParams(location.search).get("lang");
const spoken = navigator.language.toLowerCase().startsWith("zh") ? "zh" : "en";
document.documentElement.lang = draft.language = [linked, draft.language, spoken].find((code) => code === "zh" || code === "en");

jdsum.language = () => draft.language;
jdsum.speak = (code) => {
  if (code === draft.language) return;
  document.documentElement.lang = draft.language = code;
  dispatchEvent(new Event("jdsum:language"));
};
