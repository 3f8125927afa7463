// Runs in the inspector's gr.HTML, which supplies `element`, `trigger` and `watch`.
let scrolled = 0;

element.addEventListener("click", (event) => {
  const button = event.target.closest("[data-force], [data-undo]");
  if (!button) return;
  const subject = JSON.parse(button.closest("dialog").dataset.subject);
  const { force, step, undo } = button.dataset;
  if (undo) subject.prefixes.length = undo === "all" ? 0 : subject.prefixes.length - 1;
  else subject.prefixes.push([...subject.written.slice(0, Number(step)), force]);
  scrolled = element.querySelector(".steps").scrollTop;
  trigger("click", { subject });
});

watch("value", () => {
  const dialog = element.querySelector("dialog");
  if (!dialog) return;
  // An update takes the `open` attribute from a dialog that is still modal.
  if (dialog.matches(":modal")) dialog.setAttribute("open", "");
  else dialog.showModal();
  dialog.scrollTop = 0;
  dialog.querySelector(".steps").scrollTop = scrolled;
  scrolled = 0;
});
