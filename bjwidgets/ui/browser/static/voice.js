// Sentences in the visitor's language, as `say` gives them in Python.
//
// Write each sentence out in its call, in double quotes and outside any `template`, or it will not
// be found. The waiting screens use this file too, so it is plain enough for an old browser.

// Where a page keeps the language and currency that it last had, for its next waiting screen.
var VOICE_KEY = "bjwidgets-voice";

// `speech` is a function that gives the `language`, the `currency` and the translated `sentences`.
function voiceFrom(speech) {
  function translate(key, english, places) {
    var sentence = speech().sentences[key] || english;
    return sentence.replace(/\{(\w+)\}/g, function (_place, name) {
      return places[name];
    });
  }
  return {
    say: function (english, places) {
      return translate(english, english, places);
    },
    sayIn: function (context, english, places) {
      return translate(context + "\x04" + english, english, places);
    },
    get language() {
      return speech().language;
    },
    get isInPoints() {
      return speech().currency === "points";
    },
  };
}
