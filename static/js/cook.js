// The cooking view keeps the screen awake, and turns the steps by tap, swipe or arrow key without filling the history.

(() => {
  const screens = document.querySelector(".screens");
  const current = () => screens.children[Math.round(screens.scrollLeft / screens.clientWidth)];

  function turnTo(screen) {
    screens.scrollTo({ left: screen.offsetLeft });
    screen.firstElementChild.focus({ preventScroll: true });
  }

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href^='#step-']");
    if (!link) return;
    event.preventDefault();
    // After a look at the ingredients, the way on leads back to the step that was left.
    if (link.closest("header") && current().id !== "step-0") screens.querySelector("[rel=next]").hash = current().id;
    turnTo(document.querySelector(link.hash));
  });

  document.addEventListener("keydown", (event) => {
    const screen = { ArrowLeft: current().previousElementSibling, ArrowRight: current().nextElementSibling }[event.key];
    if (!screen || event.target.matches("[type=radio]") || event.altKey || event.metaKey) return;
    event.preventDefault();
    turnTo(screen);
  });

  // A phone may discard the tab while a stew simmers. The address brings it back to the same step.
  screens.addEventListener("scroll", () => {
    if (location.hash !== `#${current().id}`) history.replaceState(null, "", `#${current().id}`);
  });

  const left = document.getElementById(location.hash.slice(1));
  if (left?.parentElement === screens) turnTo(left);

  // Only a secure origin has the wake lock. It ends whenever the tab is hidden, and an iPhone grants it only in a tap.
  let lock;
  async function stayAwake() {
    if (!document.hidden && (!lock || lock.released)) lock = await navigator.wakeLock?.request("screen").catch(() => null);
  }
  for (const event of ["visibilitychange", "click", "touchend"]) document.addEventListener(event, stayAwake);
  stayAwake();
})();
