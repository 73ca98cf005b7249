// Kitchen timers. Each is stored as the moment at which it ends, so a sleeping or reloaded tab loses no time.

(() => {
  const STORE = "zhiwei-timers";
  const MINUTE = 60000;
  const FORGOTTEN_AFTER = 60 * MINUTE;
  const tray = document.getElementById("timers");
  const audio = new AudioContext(); // A browser may keep it suspended until the first tap on this page.

  const stored = () => JSON.parse(localStorage.getItem(STORE) ?? "[]").filter(({ end }) => Date.now() < end + FORGOTTEN_AFTER);

  function change(edit) {
    localStorage.setItem(STORE, JSON.stringify(edit(stored())));
    draw();
  }

  function clock(milliseconds) {
    const seconds = Math.ceil(milliseconds / 1000);
    const [hours, ...rest] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
    return (hours ? `${hours}:` : "") + rest.map((part) => String(part).padStart(2, "0")).join(":");
  }

  function rowFor({ id, label }) {
    const row = document.getElementById("timer").content.firstElementChild.cloneNode(true);
    row.dataset.id = id;
    row.querySelector("small").textContent = label;
    return tray.appendChild(row);
  }

  function draw() {
    const rows = new Map([...tray.children].map((row) => [row.dataset.id, row]));
    for (const timer of stored()) {
      const row = rows.get(timer.id) ?? rowFor(timer);
      const left = timer.end - Date.now();
      rows.delete(timer.id);
      row.classList.toggle("ringing", left <= 0);
      row.querySelector(".over").hidden = left > 0;
      row.querySelector("strong").textContent = clock(Math.max(left, 0));
    }
    rows.forEach((row) => row.remove());
    document.getElementById("silent").hidden = !tray.children.length || audio.state === "running";
  }

  function ring() {
    if (audio.state !== "running") return;
    navigator.vibrate?.([200, 100, 200]);
    for (const delay of [0, 0.25]) {
      const tone = new OscillatorNode(audio, { frequency: 1320 });
      tone.connect(audio.destination);
      tone.start(audio.currentTime + delay);
      tone.stop(audio.currentTime + delay + 0.15);
    }
  }

  function start(button) {
    const place = [...document.querySelectorAll("[data-seconds]")].indexOf(button);
    const id = `${location.pathname}${place}`;
    const lead = (button.previousSibling?.textContent ?? "").split(/[，。；,.;]/).at(-1).slice(-12);
    const label = `${document.querySelector(".cook").dataset.dish} · ${lead}${button.textContent}`;
    const end = Date.now() + button.dataset.seconds * 1000;
    // A stray tap must not restart what is running.
    const running = (timer) => timer.id === id && timer.end > Date.now();
    change((timers) => (timers.some(running) ? timers : [...timers.filter((t) => t.id !== id), { id, label, end }]));
  }

  document.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    const id = button?.closest("[data-id]")?.dataset.id;
    const extended = (timer) => (timer.id === id ? { ...timer, end: Math.max(timer.end, Date.now()) + MINUTE } : timer);
    if (button?.matches("[data-seconds]")) start(button);
    if (button?.matches("[data-extend]")) change((timers) => timers.map(extended));
    if (button?.matches("[data-stop]")) change((timers) => timers.filter((timer) => timer.id !== id));
    allowSound();
  });

  // An iPhone suspends the sound while it sleeps, and mutes it with the ring switch unless the session is "playback".
  function allowSound() {
    if (!stored().length) return audio.suspend();
    if (navigator.audioSession) navigator.audioSession.type = "playback";
    return audio.resume();
  }

  document.addEventListener("visibilitychange", () => document.hidden || allowSound());
  setInterval(draw, 250);
  setInterval(() => stored().some(({ end }) => end <= Date.now()) && ring(), 1500);
  change((timers) => timers); // This drops the forgotten ones, so that later pages need not load this script.
  allowSound();
})();
