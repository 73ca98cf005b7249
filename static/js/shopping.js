// The shopping list shows a tick at once while the outbox sends it, and follows what other phones do.

(() => {
  const REFRESH_MS = 10000;
  let changes = 0;

  function showWaitingTicks() {
    for (const { key, body } of outbox.waitingHere()) {
      const item = key && document.querySelector(`.item[data-key="${CSS.escape(key)}"]`);
      const ticked = new URLSearchParams(body).has("tick");
      if (item) Object.assign(item, { ariaChecked: String(ticked), name: ticked ? "untick" : "tick" });
    }
    const count = document.querySelectorAll(".item[aria-checked=true]").length;
    const progress = document.querySelector("progress");
    if (progress) progress.value = document.getElementById("ticked").textContent = count;
  }

  function followOtherPhones() {
    if (document.hidden || outbox.isBusy()) return;
    const before = changes;
    regions.refresh(["#list"], () => changes !== before, { ifChanged: true }).catch(() => {}); // the next round tries again
  }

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
  document.addEventListener("outbox:change", () => {
    changes += 1;
    showWaitingTicks();
  });
  addEventListener("online", followOtherPhones);
  document.addEventListener("visibilitychange", followOtherPhones);
  setInterval(followOtherPhones, REFRESH_MS);
})();
