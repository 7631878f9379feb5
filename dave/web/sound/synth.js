/** The two voices that every sound is made of: a sliding tone and a burst of filtered noise. */

const SILENT = 0.0001;

export function createSynth(audio) {
  const hiss = audio.createBuffer(1, audio.sampleRate, audio.sampleRate);
  // Always the same noise, as a chance peak in it could make a loud effect clip.
  let state = 1;
  hiss.getChannelData(0).forEach((_, index, samples) => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    samples[index] = state / 2 ** 31;
  });

  function slide(frequency, { from, to = from, length }, start) {
    frequency.setValueAtTime(from, start);
    frequency.exponentialRampToValueAtTime(to, start + length);
  }

  /**
   * Plays one note into `output` at `time` + `at`: a `wave` ("noise" or an oscillator type) that slides `from`
   * one pitch `to` another over `length` seconds. A `formant` in hertz gives a tone a vowel.
   */
  return function play(output, note, time) {
    const { wave, length, gain, at = 0, attack = 0.006, formant } = note;
    const start = time + at;
    const envelope = new GainNode(audio, { gain: 0 });
    envelope.gain.setValueAtTime(0, start);
    envelope.gain.linearRampToValueAtTime(gain, start + attack);
    envelope.gain.exponentialRampToValueAtTime(SILENT, start + length);
    envelope.connect(output);

    const noisy = wave === "noise";
    const source = noisy
      ? new AudioBufferSourceNode(audio, { buffer: hiss, loop: true })
      : new OscillatorNode(audio, { type: wave });
    const filter = (noisy || formant) && new BiquadFilterNode(audio, { type: "bandpass", Q: noisy ? 0.9 : 2.5 });
    if (formant) filter.frequency.value = formant;
    slide((noisy ? filter : source).frequency, note, start);
    (filter ? source.connect(filter) : source).connect(envelope);
    source.start(start);
    source.stop(start + length);
  };
}

/** The frequency of a MIDI note number. */
export function hertz(note) {
  return 440 * 2 ** ((note - 69) / 12);
}
