/** Dave's voice: a babble of vowels that follows the length and the punctuation of his line. */

const MOST_SYLLABLES = 16;
const VOWELS = [430, 560, 700, 860, 1150];
// Pitch in hertz, how far it wanders, and seconds a syllable.
const VOICES = {
  curious: { pitch: 150, range: 0.35, beat: 0.125 },
  cheerful: { pitch: 170, range: 0.45, beat: 0.105 },
  worried: { pitch: 195, range: 0.25, beat: 0.09 },
  sulking: { pitch: 100, range: 0.12, beat: 0.17 },
  scheming: { pitch: 118, range: 0.3, beat: 0.135 },
  touched: { pitch: 160, range: 0.2, beat: 0.16 },
};

/** The notes for a line. The same line in the same mood always sounds the same. */
export function mumbleNotes(text, mood) {
  const { pitch, range, beat } = VOICES[mood] ?? VOICES.curious;
  const syllables = (text.match(/\p{Script=Han}|[\p{L}\p{N}]{1,4}/gu) ?? []).slice(0, MOST_SYLLABLES);
  const ending = /[?？]\s*$/.test(text) ? 1.6 : 0.7;
  return syllables.flatMap((syllable, index) => {
    const code = [...syllable].reduce((sum, letter) => sum + letter.codePointAt(0), 0);
    const last = index === syllables.length - 1;
    const from = pitch * (1 + (range * (code % 7)) / 6);
    const to = from * (last ? ending : 0.8 + (code % 3) * 0.15);
    const note = { wave: "sawtooth", from, to, length: beat * (last ? 3.4 : 2), at: index * beat, attack: 0.03 };
    const formant = VOWELS[code % VOWELS.length];
    return [
      { ...note, gain: 0.6, formant },
      { ...note, gain: 0.25, formant: formant * 2.3 },
    ];
  });
}
