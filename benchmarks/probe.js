// Runs in the page before its own scripts, so that no timing includes a trip through Playwright.
(() => {
  const GIVE_UP_MS = 10000;
  const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

  // Counting the kernel's widget messages tells its answer from a change the page made itself.
  let answers = 0;
  const decoder = new TextDecoder();
  window.WebSocket = class extends WebSocket {
    constructor(...args) {
      super(...args);
      this.addEventListener("message", ({ data }) => {
        const text = typeof data === "string" ? data : decoder.decode(data);
        if (text.includes("comm_msg")) answers++;
      });
    }
  };

  // On the static site, and in JupyterLite, Python is in a worker.
  window.Worker = class extends Worker {
    constructor(...args) {
      super(...args);
      this.addEventListener("message", () => answers++);
    }
  };

  // Finds a button that can be pressed, by the start of its name.
  const enabled = (name) =>
    [...document.querySelectorAll("button")].find(
      (button) =>
        !button.matches(":disabled, .bj-dimmed") &&
        button.getAttribute("aria-disabled") !== "true" &&
        (button.getAttribute("aria-label") ?? button.textContent).trim().startsWith(name) &&
        button.checkVisibility(),
    );

  // What a person reads there: the text and the cards. A changed attribute is neither.
  const shown = (watch) =>
    [...document.querySelectorAll(watch)]
      .flatMap((node) => [
        node.textContent,
        ...[...node.querySelectorAll("[role=img]")].map((card) => card.ariaLabel),
      ])
      .join();

  const cards = () =>
    [...document.querySelectorAll(".bj-hand [role=img]")].map((card) => card.ariaLabel).join();

  // When a button last changed state, or the table stopped being busy.
  let controlsChanged = 0;
  new MutationObserver((records) => {
    if (records.some((r) => r.attributeName !== "class" || r.target.matches(".bj-table"))) {
      controlsChanged = performance.now();
    }
  }).observe(document, { subtree: true, attributeFilter: ["class", "disabled", "aria-disabled"] });

  // Clicks the first enabled button of `names`, then waits until the controls have been ready
  // for `gap` ms. Times are in ms from the click.
  async function press({ names, watch, gap }) {
    const usable = () => !document.querySelector(".bj-busy") && names.find(enabled);
    const asked = performance.now();
    while (!usable()) {
      if (performance.now() - asked > GIVE_UP_MS) throw new Error(`none is enabled: ${names}`);
      await sleep(5);
    }
    const name = usable();
    const cardsBefore = cards();
    let cardsChanged = null;
    const cardWatch = new MutationObserver(() => {
      if (cards() !== cardsBefore) cardsChanged ??= performance.now();
    });
    cardWatch.observe(document.body, { subtree: true, childList: true });
    const button = enabled(name);
    const answersBefore = answers;
    const wasShown = shown(watch);
    let observer;
    let timer;
    const answered = new Promise((resolve, reject) => {
      observer = new MutationObserver(() => {
        const now = performance.now();
        if (answers > answersBefore && shown(watch) !== wasShown) resolve(now);
      });
      for (const node of document.querySelectorAll(watch)) {
        observer.observe(node, { subtree: true, childList: true, characterData: true });
      }
      timer = setTimeout(() => reject(new Error(`${name} changed nothing`)), GIVE_UP_MS);
    });
    const start = performance.now();
    button.click();
    const first = await answered.finally(() => {
      observer.disconnect();
      clearTimeout(timer);
    });

    const ready = () => Math.max(first, controlsChanged);
    while (performance.now() - ready() < gap || !usable()) {
      if (performance.now() - ready() > 3 * GIVE_UP_MS) throw new Error(`stuck after ${name}`);
      await sleep(5);
    }
    cardWatch.disconnect();
    return {
      name,
      first_change: first - start,
      first_card: cardsChanged && cardsChanged - start,
      ready: ready() - start,
    };
  }

  window.probe = { enabled, press };
})();
