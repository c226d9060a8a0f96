// The script inside index.html. It is plain enough for a browser that is too old for the rest.
// page.py puts `TRANSLATIONS` and the scripts that this one uses before it.

var voice = startWaitingScreen(TRANSLATIONS);
document.querySelector("#bj-coming p").textContent = voice.say("Fetching the game.");

function buildOf(page) {
  return JSON.parse(page.getElementById("bj-build").textContent);
}
var settings = buildOf(document);

// These two are here, and not in the build's folder, because a new build deletes that folder.
// Gives the settings of the build that a reload would open, or null if there is no answer.
// That is the service worker's build if it has one, and otherwise the server's.
function publishedBuild() {
  var giveUp = new AbortController();
  setTimeout(function () { giveUp.abort(); }, 4000);
  return fetch(location.href, { cache: "reload", signal: giveUp.signal })
    .then(function (response) { return response.text(); })
    .then(function (text) { return buildOf(new DOMParser().parseFromString(text, "text/html")); })
    .catch(function () { return null; });
}
// Reloads the page for a new build, and says whether it did. It does so at most once a minute,
// since a server that gives the old page and the new by turns must cause no loop.
function reloadFor(build) {
  var key = "bjwidgets-reloaded-for-" + build.folder;
  try {
    if (Date.now() - Number(sessionStorage.getItem(key)) < 60000) return false;
    sessionStorage.setItem(key, Date.now());
  } catch (blocked) {
    return false;
  }
  location.reload();
  return true;
}

function fail(reason) {
  var screen = document.getElementById("bj-coming");
  if (!screen || screen.dataset.failed) return;
  screen.dataset.failed = "yes";
  screen.querySelector("h1").textContent = voice.say("The table could not be opened");
  screen.querySelector("p").textContent = reason;
  screen.querySelector("progress").hidden = true;
  screen.querySelector("button").hidden = false;
  screen.querySelector("button").onclick = function () { location.reload(); };
  if (location.protocol === "file:" || !window.AbortController) return;
  publishedBuild().then(function (build) {
    if (build && build.folder !== settings.folder) reloadFor(build);
  });
}

function failToArrive() {
  fail(voice.say("Part of the page did not arrive. Check your connection."));
}

if (location.protocol === "file:") {
  fail(
    voice.say("A browser runs it only from a web server. In its folder, run: {command}", {
      command: "python -m http.server",
    })
  );
}
if (!window.WebAssembly || !window.Worker) {
  fail(voice.say("This browser has no WebAssembly, or has it switched off."));
}
addEventListener("error", function (event) {
  fail(voice.say("This browser may be too old. {cause}", { cause: event.message }));
});
