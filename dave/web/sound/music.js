/** A short looping tune for each scene. */

import { hertz } from "./synth.js";

const MINOR = [0, 2, 3, 5, 7, 8, 10];
const HARMONIC = [0, 2, 3, 5, 7, 8, 11];
const DORIAN = [0, 2, 3, 5, 7, 9, 10];
const MAJOR = [0, 2, 4, 5, 7, 9, 11];
const STEPS_IN_BAR = 8;

// A melody has a bar for each chord and a character for each quaver: a degree of the scale from 0, or a rest.
const TUNES = {
  menu: {
    key: 60,
    scale: MAJOR,
    tempo: 96,
    lead: "triangle",
    chords: "05340341",
    melody: "4.24.7.. 5.42.... 3.35.7.5 4..1.... 2.47.9.7 8.75.3.. 4.68.6.4 5.31....",
  },
  day: {
    key: 62,
    scale: DORIAN,
    tempo: 108,
    lead: "triangle",
    drums: true,
    chords: "00330434",
    melody: "0.24.42. 7.64.... 3.57.75. 8.75.3.. 4.47.42. 4.68.6.. 7.53.53. 4..21...",
  },
  night: {
    key: 57,
    scale: HARMONIC,
    tempo: 84,
    lead: "sine",
    chords: "05340544",
    melody: "7..9..7. 5...4.5. 7..5..3. 4...6... 7.97.4.. 5.75.2.. 1.46.8.. 6...4...",
  },
  pool: {
    key: 65,
    scale: MAJOR,
    tempo: 116,
    lead: "sine",
    drums: true,
    chords: "03140544",
    melody: "2..4..7. .5.3.5.. 1..3..5. .4.6.8.. 9..7..4. .7.5.2.. 1.4.6.8. 6..4....",
  },
  fog: {
    key: 59,
    scale: MINOR,
    tempo: 72,
    lead: "sine",
    chords: "05260534",
    melody: "4....7.. 9...7... 6....4.. 8..6.... 7....4.. 5..7..9. 7...5... 4.......",
  },
  roof: {
    key: 64,
    scale: MINOR,
    tempo: 122,
    lead: "triangle",
    drums: true,
    chords: "06560634",
    melody: "0.04.47. 6.86.3.. 5.57.97. 8.6.3... 7.74.24. 6.63.13. 3.57.53. 4.6.4...",
  },
  night_roof: {
    key: 52,
    scale: HARMONIC,
    tempo: 144,
    lead: "square",
    drums: true,
    chords: "00540034",
    melody: "77.7.98. 7.4.7... 55.5.75. 6.4.6.8. 77.7.98. 9.7.4... 3.5.7.5. 4.6.8.6.",
  },
};

/** The seconds between two steps of a scene's tune. */
export function stepLength(scene) {
  return 30 / TUNES[scene].tempo;
}

/** The notes that start on a step. Every third time round the melody rests, so that it does not wear. */
export function notesAt(scene, step) {
  const { key, scale, lead, drums, chords, melody } = TUNES[scene];
  const pitch = (degree, octave) => hertz(key + 12 * (octave + Math.floor(degree / 7)) + scale[degree % 7]);
  const bars = Math.floor(step / STEPS_IN_BAR);
  const [bar, beat, round] = [bars % chords.length, step % STEPS_IN_BAR, Math.floor(bars / chords.length)];
  const root = Number(chords[bar]);
  const degree = melody.split(" ")[bar][beat];
  const resting = round % 3 === 2;
  const notes = [];
  if (degree !== "." && !resting) {
    const from = pitch(Number(degree), 0);
    notes.push({ wave: lead, from, length: 0.8, gain: lead === "square" ? 0.12 : 0.4 });
    notes.push({ wave: "sine", from: from * (round % 3 ? 2 : 4), length: 0.25, gain: 0.08 });
  }
  if (beat % 4 === 0) notes.push({ wave: "triangle", from: pitch(root + beat, -2), length: 0.7, gain: 0.55 });
  if (beat % 4 === 2) {
    notes.push(
      ...[0, 2, 4].map((third) => ({ wave: "triangle", from: pitch(root + third, -1), length: 0.3, gain: 0.1 })),
    );
  }
  if (resting) notes.push({ wave: "sine", from: pitch(root + [0, 2, 4, 7][beat % 4], 0), length: 0.4, gain: 0.14 });
  if (drums)
    notes.push({ wave: "noise", from: beat % 4 === 2 ? 2200 : 8000, length: 0.07, gain: beat % 2 ? 0.05 : 0.12 });
  return notes;
}
