// The click of a stone on wood, made on the spot.

import { recall } from "./storage.js";

/** @type {AudioContext | undefined} */
let audio;

export function clickStone() {
  // Browsers allow no sound before the user has touched the page.
  if (!recall("sound", true) || !navigator.userActivation?.hasBeenActive) return;
  // Opening the audio device takes a while, and the stone must not wait for it.
  requestAnimationFrame(() => setTimeout(sound));
}

function sound() {
  audio ??= new AudioContext();
  const now = audio.currentTime;
  const tone = new OscillatorNode(audio, { type: "triangle" });
  const volume = new GainNode(audio);
  tone.frequency.setValueAtTime(900, now).exponentialRampToValueAtTime(220, now + 0.04);
  volume.gain.setValueAtTime(0.25, now).exponentialRampToValueAtTime(0.001, now + 0.07);
  tone.connect(volume).connect(audio.destination);
  tone.start(now);
  tone.stop(now + 0.08);
}
