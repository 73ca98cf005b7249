// A dish's lock shows a tap at once, while the outbox is still sending it.

document.addEventListener("outbox:change", () => {
  for (const { body } of outbox.waitingHere()) {
    const fields = new URLSearchParams(body);
    const locked = fields.has("lock");
    const button = document.getElementById(`lock-${fields.get("lock") ?? fields.get("unlock")}`);
    if (button) Object.assign(button, { ariaPressed: String(locked), name: locked ? "unlock" : "lock" });
  }
});
