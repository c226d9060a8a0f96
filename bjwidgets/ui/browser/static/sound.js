// Sounds, synthesised here. The switch belongs to the browser, so it is remembered everywhere.

const SOUND_KEY = "bjwidgets-sound";
const CUE_GAP = 0.12; // seconds between the sounds of one draw

let audio = null;

// Returns a node through which a sound swells at once and then dies away. Times are in seconds.
function envelope(at, seconds, loudness) {
  const gain = new GainNode(audio, { gain: 0 });
  gain.gain.setValueAtTime(0, at).linearRampToValueAtTime(loudness, at + 0.004);
  gain.gain.exponentialRampToValueAtTime(0.001, at + seconds);
  gain.connect(audio.destination);
  return gain;
}

// Plays a burst of noise around one frequency.
function rustle(at, seconds, frequency, loudness) {
  const buffer = audio.createBuffer(1, Math.ceil(seconds * audio.sampleRate), audio.sampleRate);
  const noise = new Float32Array(buffer.length).map(() => 2 * Math.random() - 1);
  buffer.copyToChannel(noise, 0);
  const source = new AudioBufferSourceNode(audio, { buffer });
  const filter = new BiquadFilterNode(audio, { type: "bandpass", frequency });
  source.connect(filter).connect(envelope(at, seconds, loudness));
  source.start(at);
}

function tone(at, seconds, frequency, loudness) {
  const source = new OscillatorNode(audio, { type: "triangle", frequency });
  source.connect(envelope(at, seconds, loudness));
  source.start(at);
  source.stop(at + seconds);
}

// Plays notes one after another. Each is a frequency.
function tune(at, notes) {
  notes.forEach((note, place) => tone(at + 0.1 * place, 0.45, note, 0.14));
}

function clinkChips(at) {
  for (const delay of [0, 0.05]) {
    rustle(at + delay, 0.03, 5000, 0.4);
    tone(at + delay, 0.05, 2300 + 4000 * delay, 0.1);
  }
}

function riffle(at) {
  for (let card = 0; card < 14; card++) {
    rustle(at + 0.3 + 0.03 * card, 0.04, 1800 + 60 * card, 0.3);
  }
}

const NOTE = { G3: 196, C4: 262, G4: 392, C5: 523, E5: 659, G5: 784, C6: 1047 };

// How to play each of the cues that sound.py can name.
const SOUNDS = {
  card: (at) => rustle(at, 0.09, 2400, 0.5),
  chips: clinkChips,
  shuffle: riffle,
  win: (at) => tune(at, [NOTE.C5, NOTE.G5]),
  natural: (at) => tune(at, [NOTE.C5, NOTE.E5, NOTE.G5, NOTE.C6]),
  push: (at) => tune(at, [NOTE.G4]),
  lose: (at) => tune(at, [NOTE.C4, NOTE.G3]),
};

function wasSoundLeftOn() {
  try {
    return localStorage.getItem(SOUND_KEY) === "on";
  } catch {
    return false; // site data is blocked
  }
}

function rememberSound(isOn) {
  try {
    localStorage.setItem(SOUND_KEY, isOn ? "on" : "off");
  } catch {
    // Site data is blocked, so the choice lasts only for this visit.
  }
}

// Plays the kernel's cues, and works the Sound switch.
// Returns what to call after each change to the page.
function playSounds(root, model, signal) {
  let isOn = wasSoundLeftOn();
  const play = (cues) => {
    // Sounds queued before a browser allows them would all come at once.
    if (!isOn || audio?.state !== "running" || document.hidden) return;
    cues.forEach((cue, place) => SOUNDS[cue](audio.currentTime + CUE_GAP * place));
  };
  // A browser lets sound start only during a click or a key press.
  const wake = async () => {
    if (!isOn) return;
    audio ??= new AudioContext();
    await audio.resume();
  };
  const showSwitch = () => {
    for (const button of root.querySelectorAll(".bj-sound")) {
      setAttribute(button, "aria-pressed", String(isOn));
    }
  };
  const flipSwitch = () => {
    isOn = !isOn;
    showSwitch();
    if (isOn) wake().then(() => play(["chips"]));
    rememberSound(isOn);
  };
  const onClick = (event) => {
    if (event.target.closest(".bj-sound")) flipSwitch();
    else wake();
  };
  root.addEventListener("click", onClick, { signal });
  root.addEventListener("keydown", wake, { signal, capture: true });
  listenToModel(model, "change:sounds", () => play(model.get("sounds").cues), signal);
  return showSwitch;
}
