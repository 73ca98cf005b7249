// A tap on a category shows it at once, and the address names only the filters that are set.

document.addEventListener("change", ({ target }) => {
  if (target.matches(".filters [name=category]")) target.form.requestSubmit();
});

document.addEventListener("formdata", ({ target, formData }) => {
  if (!target.matches(".filters")) return;
  for (const name of new Set(formData.keys())) {
    if (!formData.getAll(name).some(Boolean)) formData.delete(name);
  }
}, true);

// Back can show a page as it was left, with a chip that was tapped to leave it. Its list knows nothing of that tap.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  for (const chip of document.querySelectorAll(":is(.filters, .fridge) .chips input")) chip.checked = chip.defaultChecked;
});

const chosen = document.querySelector(".filters .chips label:has(:checked)");
chosen?.parentElement.scrollTo({ left: chosen.offsetLeft - chosen.parentElement.clientWidth / 3 });
