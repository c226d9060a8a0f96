// Chooses the language of a waiting screen, as Python will once it has started.
// It is plain enough for an old browser, which must be told that it is too old.

function rememberedVoice() {
  try {
    return JSON.parse(localStorage.getItem(VOICE_KEY)) || {};
  } catch (blocked) {
    return {};
  }
}

// Returns a parameter of the page's address, or "".
function askedFor(name) {
  var found = location.search.match(new RegExp("[?&]" + name + "=(?:\\+|%20)*([\\w-]+)", "i"));
  return found ? found[1].toLowerCase() : "";
}

// Returns the first of our `languages` that one of the `tags`, such as "de-AT", asks for.
function firstSpoken(tags, languages) {
  var codes = {};
  languages.forEach(function (code) {
    codes[code.toLowerCase()] = code;
  });
  for (var place = 0; place < tags.length; place++) {
    var tag = String(tags[place]).toLowerCase().replace("-", "_");
    var general = tag.split("_")[0];
    if (codes.hasOwnProperty(tag)) return codes[tag];
    if (codes.hasOwnProperty(general)) return codes[general];
  }
  return "en";
}

// Writes the screen's first words, and returns its voice. `translations` has them by language.
function startWaitingScreen(translations) {
  var remembered = rememberedVoice();
  var tags = [askedFor("lang"), remembered.language].concat(navigator.languages || []);
  var language = firstSpoken(tags, Object.keys(translations));
  var currency = askedFor("currency").replace(/^(point|pts)$/, "points") || remembered.currency;
  var voice = voiceFrom(function () {
    return { language: language, currency: currency, sentences: translations[language] };
  });

  document.documentElement.lang = language.replace("_", "-");
  document.title = voice.isInPoints ? voice.say("Twenty-one") : voice.say("Blackjack");
  var screen = document.getElementById("bj-coming");
  screen.querySelector("h1").textContent = voice.say("Your table is coming");
  screen.querySelector("button").textContent = voice.say("Try again");
  return voice;
}
