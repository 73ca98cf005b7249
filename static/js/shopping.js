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

  // The text for a chat is written from the page, so that it follows the ticks and lines that are still waiting.
  function writeText() {
    const words = (element) => element.textContent.trim().replace(/\s+/g, " ");
    const line = (item) => [...item.querySelectorAll("[data-words]")].map(words).filter(Boolean).join(" ");
    const aisles = [...document.querySelectorAll(".aisle")].map((aisle) => {
      const left = [...aisle.querySelectorAll(".item[aria-checked=false]")].map(line);
      return left.length ? [`【${words(aisle.querySelector("h2"))}】`, ...left].join("\n") : "";
    });
    const waiting = [...document.querySelectorAll("[data-waiting] li")].map(words).join("\n");
    const box = document.getElementById("text");
    if (box) box.value = [...aisles, waiting].filter(Boolean).join("\n\n");
  }

  function followOtherPhones() {
    if (document.hidden || outbox.isBusy()) return;
    const before = changes;
    regions.refresh(["#list"], () => changes !== before, { ifChanged: true }).catch(() => {}); // the next round tries again
  }

  document.addEventListener("outbox:change", () => {
    changes += 1;
    showWaitingTicks();
    writeText();
  });
  addEventListener("online", followOtherPhones);
  document.addEventListener("visibilitychange", followOtherPhones);
  setInterval(followOtherPhones, REFRESH_MS);
})();
