import { createDave } from "../art/dave.js";
import { sound } from "../audio.js";

const MS_PER_CHARACTER = 35;
const LONGEST_MUMBLE_MS = 3000;

/** Dave's figure with a voice: `speak` moves his mouth and mumbles for about as long as the words take. */
export function createSpeaker() {
  const dave = createDave();
  dave.element.classList.add("dave");
  dave.element.ariaHidden = "true";
  let mood = "curious";
  let timer;

  return {
    ...dave,
    setMood(next) {
      mood = next;
      dave.setMood(next);
    },
    speak(words) {
      sound.mumble(words, mood);
      dave.setTalking(true);
      clearTimeout(timer);
      timer = setTimeout(() => dave.setTalking(false), Math.min(words.length * MS_PER_CHARACTER, LONGEST_MUMBLE_MS));
    },
  };
}
