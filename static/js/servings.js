// The − and ＋ buttons count every tap at once, since the server's answer to the tap before may still be on its way.

(() => {
  const served = new WeakMap(); // the number that each pair of buttons arrived with

  const servingsOf = (buttons) => Number(buttons.querySelector("output").textContent.match(/\d+/)[0]);

  function show(buttons, servings) {
    const [fewer, output, more] = buttons.children;
    output.textContent = output.textContent.replace(/\d+/, servings);
    Object.assign(fewer, { value: servings - 1, disabled: servings <= 1 });
    Object.assign(more, { value: servings + 1, disabled: servings >= buttons.dataset.most });
  }

  // This listens on the window, so that htmx and the outbox have read the button's value before it changes.
  addEventListener("submit", ({ submitter, defaultPrevented }) => {
    if (!defaultPrevented || !submitter?.matches(".scaling [name=servings]")) return;
    const buttons = submitter.parentElement;
    if (!served.has(buttons)) served.set(buttons, servingsOf(buttons));
    show(buttons, Number(submitter.value));
  });

  // After a failure the amounts are still the old ones, so the number must be too.
  for (const failure of ["htmx:responseError", "htmx:sendError", "htmx:timeout"]) {
    document.addEventListener(failure, ({ target }) => {
      const buttons = target.querySelector(".scaling");
      if (served.has(buttons)) show(buttons, served.get(buttons));
    });
  }
})();
