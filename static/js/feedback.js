// The stars and marks of a recipe show a tap at once, while the outbox is still sending it.

(() => {
  function showRating(rating) {
    document.querySelectorAll("#marks .stars button").forEach((star, index) => {
      star.classList.toggle("lit", index < rating);
      star.ariaPressed = String(index + 1 === rating);
      star.value = index + 1 === rating ? 0 : index + 1;
    });
  }

  function showMark(name, on) {
    Object.assign(document.getElementById(name), { ariaPressed: String(on), value: on ? 0 : 1 });
  }

  // The page may be an offline copy from another day. Swedish dates have the ISO format that the input takes.
  document.querySelector("#feedback [name=date]").defaultValue = new Date().toLocaleDateString("sv");

  document.addEventListener("outbox:change", () => {
    for (const { body } of outbox.waitingHere()) {
      const fields = new URLSearchParams(body);
      if (fields.has("rating")) showRating(Number(fields.get("rating")));
      for (const [name, opposite] of [["favourite", "refused"], ["refused", "favourite"]]) {
        if (fields.has(name)) showMark(name, fields.get(name) === "1");
        if (fields.get(name) === "1") showMark(opposite, false);
      }
    }
  });
})();
