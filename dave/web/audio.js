// The page's one source of sound, and whether the player has muted it.

import { createSound } from "./sound/sound.js";

export const sound = createSound();

export const isMuted = () => localStorage.getItem("muted") === "true";

export function setMuted(muted) {
  localStorage.setItem("muted", muted);
  sound.setMuted(muted);
}

sound.setMuted(isMuted());
