// This shows suggestions under any input with data-suggestions, following the ARIA combobox pattern.

const PAUSE = 120; // milliseconds without a key before the server is asked
const LAST_WORD = /[^,，、;；]*$/;

class Suggestions {
  constructor(input) {
    this.input = input;
    this.id = `suggestions-${input.name}`;
    this.panel = Object.assign(document.createElement("div"), { className: "suggestions", hidden: true });
    input.after(this.panel);
    input.role = "combobox";
    input.ariaAutoComplete = "list";
    input.ariaExpanded = "false";
    // While an input method composes, the letters and keys are its own.
    input.addEventListener("input", (event) => (event.isComposing ? this.close() : this.askSoon()));
    input.addEventListener("compositionend", () => this.askSoon());
    input.addEventListener("keydown", (event) => event.isComposing || event.keyCode === 229 || this.press(event));
    input.addEventListener("blur", () => this.close());
    this.panel.addEventListener("mousedown", (event) => event.preventDefault()); // keeps the focus in the input
    this.panel.addEventListener("click", ({ target }) => this.choose(target.closest("[role=option]")));
  }

  get options() {
    return this.panel.hidden ? [] : [...this.panel.querySelectorAll("[role=option]")];
  }

  get typed() {
    return "lastWord" in this.input.dataset ? this.input.value.match(LAST_WORD)[0] : this.input.value;
  }

  askSoon() {
    this.stopAsking();
    this.select(null);
    if (this.typed.trim()) this.timer = setTimeout(() => this.ask(), PAUSE);
    else this.close();
  }

  stopAsking() {
    clearTimeout(this.timer);
    this.request?.abort();
  }

  async ask() {
    const address = new URL(this.input.dataset.suggestions, location);
    address.searchParams.set("q", this.typed);
    for (const [name, value] of new URLSearchParams(location.search)) {
      if (name === "avoid" || name === "diet") address.searchParams.append(name, value);
    }
    this.request = new AbortController();
    try {
      const response = await fetch(address, { signal: this.request.signal });
      this.show(response.ok ? await response.text() : "");
    } catch {
      // Overtaken by the next key, or offline: the form still works.
    }
  }

  show(html) {
    this.panel.innerHTML = html;
    this.panel.hidden = !this.panel.children.length;
    this.panel.querySelector("[role=listbox]")?.setAttribute("id", this.id);
    this.options.forEach((option, number) => (option.id = `${this.id}-${number}`));
    this.input.setAttribute("aria-controls", this.id);
    this.input.ariaExpanded = String(this.options.length > 0);
  }

  close() {
    this.stopAsking();
    this.select(null);
    this.panel.hidden = true;
    this.input.ariaExpanded = "false";
  }

  press(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && this.panel.hidden) this.askSoon();
    else if (step) this.move(step);
    else if (event.key === "Enter" && this.selected) this.choose(this.selected);
    else if (event.key === "Escape" && !this.panel.hidden) this.close();
    else return;
    event.preventDefault();
  }

  move(step) {
    const stops = [null, ...this.options];
    this.select(stops.at((stops.indexOf(this.selected ?? null) + step) % stops.length));
  }

  select(option) {
    this.selected?.removeAttribute("aria-selected");
    this.selected = option;
    if (!option) return this.input.removeAttribute("aria-activedescendant");
    option.ariaSelected = "true";
    option.scrollIntoView({ block: "nearest" });
    this.input.setAttribute("aria-activedescendant", option.id);
  }

  choose(option) {
    if (!option) return;
    this.close();
    if (option.dataset.url) return location.assign(option.dataset.url);
    const { value } = this.input;
    this.input.value = value.slice(0, value.length - this.typed.length) + option.dataset.text;
    this.input.form.requestSubmit();
  }
}

document.addEventListener("focusin", ({ target }) => {
  if (target.matches("[data-suggestions]:not([role])")) new Suggestions(target);
});
