// The page's first words to the kernel: which browser this is, and how it came here.

const ID_KEY = "bjwidgets-id";

function isNewBrowser() {
  try {
    return !localStorage.getItem(ID_KEY);
  } catch {
    return false; // with site data blocked, every visit would look like the first
  }
}

// Returns the id under which this browser's games are kept, and makes one on the first visit.
function browserId() {
  try {
    if (!localStorage.getItem(ID_KEY)) localStorage.setItem(ID_KEY, randomHex());
    return localStorage.getItem(ID_KEY);
  } catch {
    return null; // site data is blocked
  }
}

function sayHello(root, model) {
  const [navigation] = performance.getEntriesByType("navigation");
  const hello = {
    type: "hello",
    id: null,
    url: location.origin + location.pathname,
    is_reload: navigation?.type !== "navigate",
    languages: navigator.languages,
    minutes_ahead: -new Date().getTimezoneOffset(),
  };
  // Only a table that is waiting to hear who has come needs an id.
  if (root.matches(".bj-waiting")) {
    hello.is_new = isNewBrowser();
    hello.id = browserId();
  }
  model.send(hello);
}
