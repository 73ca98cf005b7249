// A button with `data-copy` copies the value of the field that the attribute names.

(() => {
  // Only a secure origin has navigator.clipboard. Elsewhere the old command copies a selection.
  async function copy(button) {
    const field = document.getElementById(button.dataset.copy);
    try {
      await navigator.clipboard.writeText(field.value);
    } catch {
      field.closest("details")?.setAttribute("open", "");
      field.focus();
      field.setSelectionRange(0, field.value.length);
      if (!document.execCommand("copy")) return;
    }
    button.dataset.label ??= button.textContent;
    button.textContent = button.dataset.copied;
    setTimeout(() => (button.textContent = button.dataset.label), 2000);
  }

  document.addEventListener("click", ({ target }) => target.matches("[data-copy]") && copy(target));
})();
