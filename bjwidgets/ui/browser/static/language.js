// Keeps what the scripts and style sheets write in the language of their own table.

const LONGEST_HIDING_MS = 1500;

// Returns a table's voice. It asks the model each time, so it follows a change of language.
function voiceOf(model) {
  return voiceFrom(() => model.get("speech"));
}

// Gives the style sheets the words that they show with `content`.
function writeStyleWords(root, voice) {
  const words = {
    "--words-close-panel": voice.say("Close the panel to play on."),
    "--words-enter": voice.sayIn("a key", "Enter"),
    "--words-you": voice.sayIn("a small tag on your own seat", "You"),
    "--words-next": voice.sayIn("a small tag on a seat taken from the next round", "Next"),
  };
  for (const [name, text] of Object.entries(words)) {
    root.style.setProperty(name, JSON.stringify(text));
  }
}

// The server may be in another time zone, so times are put into words here.
function showLocalTimes(root) {
  const style = { dateStyle: "medium", timeStyle: "short" };
  const tag = root.lang;
  for (const time of root.querySelectorAll(`time:not([data-local="${tag}"])`)) {
    // The browser may know the region too, and "en-GB" writes other dates than "en-US".
    const regional = navigator.languages.filter((own) => own.startsWith(`${tag}-`));
    time.dataset.local = tag;
    time.textContent = new Date(time.dateTime).toLocaleString([...regional, tag], style);
  }
}

// On a page of its own, the table's title is the browser tab's too.
function showTitleInTab(root) {
  const title = root.querySelector(".bj-heading h1")?.textContent;
  const isKnown = title && root.matches(".bj-page:not(.bj-waiting)");
  if (isKnown && document.title !== title) document.title = title;
}

// Notes the voice for the next waiting screen, which cannot ask Python for the visitor's settings.
// What the address asked for is left out, since that holds for one visit only.
function rememberVoice({ language, currency }) {
  const asked = new URLSearchParams(location.search);
  try {
    const kept = JSON.parse(localStorage.getItem(VOICE_KEY)) ?? {};
    if (asked.get("lang") !== language) kept.language = language;
    if (asked.get("currency") !== currency) kept.currency = currency;
    localStorage.setItem(VOICE_KEY, JSON.stringify(kept));
  } catch {
    // Site data is blocked, so no settings are kept either.
  }
}

// A notebook's table is drawn in English before the kernel knows this browser's language. It is
// hidden until then, but not for long, since the kernel may be busy with a cell.
function hideWhileGuessing(root) {
  const isGuessing = () => root.matches(".bj-guessing");
  if (!isGuessing() || navigator.language.startsWith("en")) return;
  const hiding = root.animate({ opacity: [0, 0] }, LONGEST_HIDING_MS);
  const changes = new MutationObserver(() => {
    if (!isGuessing()) hiding.finish();
  });
  changes.observe(root, { attributeFilter: ["class"] });
  hiding.onfinish = () => changes.disconnect();
}

// Returns what to call after each change to the page.
function followLanguage(root, model) {
  const voice = voiceOf(model);
  let written = null;
  let remembered = null;
  return () => {
    const speech = model.get("speech");
    if (speech !== written) {
      written = speech;
      root.lang = voice.language.replace("_", "-");
      root.dataset.currency = speech.currency; // wordy.css makes room for points
      writeStyleWords(root, voice);
    }
    // A page that is waiting has not yet heard what its visitor reads.
    if (speech !== remembered && root.matches(".bj-page:not(.bj-waiting)")) {
      remembered = speech;
      document.documentElement.lang = root.lang;
      rememberVoice(speech);
    }
    showTitleInTab(root);
    showLocalTimes(root);
  };
}
