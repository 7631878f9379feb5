/** All sound, synthesised as it is needed, behind one mute. */

import { EFFECTS } from "./effects.js";
import { mumbleNotes } from "./mumble.js";
import { notesAt, stepLength } from "./music.js";
import { createSynth } from "./synth.js";

const [VOLUME, MUSIC_VOLUME] = [0.7, 0.2];
// Twenty peas that land together should sound like one.
const REPEAT_SECONDS = 0.07;
const [MUSIC_POLL_MS, MUSIC_AHEAD_SECONDS] = [120, 0.35];

export function createSound() {
  const lastPlayed = new Map();
  const tune = { scene: null, step: 0, due: 0 };
  let muted = false;
  let audio, synth, master, music, speech;

  // Browsers allow sound only after a gesture.
  function unlock() {
    if (muted) return;
    if (!audio) {
      audio = new AudioContext();
      synth = createSynth(audio);
      master = new GainNode(audio, { gain: VOLUME });
      master.connect(new DynamicsCompressorNode(audio)).connect(audio.destination);
      music = new GainNode(audio, { gain: MUSIC_VOLUME });
      music.connect(master);
      setInterval(scheduleMusic, MUSIC_POLL_MS);
    }
    audio.resume();
  }
  for (const gesture of ["pointerup", "keydown"]) addEventListener(gesture, unlock, { capture: true });

  const audible = () => !muted && audio?.state === "running" && !document.hidden;

  function scheduleMusic() {
    if (!tune.scene || !audible()) return;
    tune.due = Math.max(tune.due, audio.currentTime);
    for (; tune.due < audio.currentTime + MUSIC_AHEAD_SECONDS; tune.due += stepLength(tune.scene)) {
      for (const note of notesAt(tune.scene, tune.step++)) synth(music, note, tune.due);
    }
  }

  return {
    play(name) {
      if (!audible() || audio.currentTime - (lastPlayed.get(name) ?? -Infinity) < REPEAT_SECONDS) return;
      lastPlayed.set(name, audio.currentTime);
      for (const note of EFFECTS[name] ?? []) synth(master, note, audio.currentTime);
    },

    /** A new line cuts off the one before. */
    mumble(text, mood) {
      if (!audible()) return;
      speech?.disconnect();
      speech = new GainNode(audio);
      speech.connect(master);
      for (const note of mumbleNotes(text, mood)) synth(speech, note, audio.currentTime);
    },

    /** Loops the tune of a scene or of "menu"; null stops it. */
    setMusic(scene) {
      if (scene !== tune.scene) Object.assign(tune, { scene, step: 0 });
    },

    setMuted(value) {
      muted = value;
      if (master) master.gain.value = muted ? 0 : VOLUME;
      if (navigator.userActivation?.isActive) unlock();
    },
  };
}
