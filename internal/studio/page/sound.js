// Plays the subject's sound track along with the film, fetching it a little ahead.

import { answers, send } from './connection.js';
import { find } from './dom.js';
import { on, refresh, shownSide, state } from './state.js';
import { now } from './timeline.js';

/** @import {Excerpt} from './types.js' */

const sampleRate = 48000;

/** Seconds of listening: in each excerpt, fetched ahead, and allowed between sound and picture. */
const [piece, lead, drift] = [0.25, 0.5, 0.3];

const button = find('sound', 'button');

/** @type {AudioContext | undefined} */
let audio;
let wanted = false;
let takes = 0;

/**
 * An unbroken run of playing. Its start is a moment of the film, which is heard at the audio clock's `began`.
 * @type {{number: number, start: number, began: number, speed: number, fetched: number, output: GainNode} | undefined}
 */
let take;

function stop() {
  take?.output.disconnect();
  take = undefined;
}

function follow() {
  button.hidden = !shownSide()?.audible;
  button.ariaChecked = String(wanted);
  if (!audio) return;
  if (!wanted || !state.playing || button.hidden) {
    stop();
    if (audio.state === 'running') void audio.suspend();
    return;
  }
  if (audio.state !== 'running') {
    void audio.resume();
    return;
  }
  const { speed } = state;
  if (take && (take.speed !== speed || Math.abs((now() - take.start) / speed - (audio.currentTime - take.began)) > drift)) stop();
  if (!take) {
    take = { number: ++takes, start: now(), began: audio.currentTime, speed, fetched: now(), output: audio.createGain() };
    take.output.connect(audio.destination);
  }
  while (take.fetched < now() + lead * speed) {
    const seconds = Math.min(piece * speed, 1);
    send({ sound: { side: state.side, start: take.fetched, seconds, take: take.number } });
    take.fetched += seconds;
  }
}

/**
 * @param {Excerpt} excerpt
 * @param {Float32Array} samples left and right in turn
 */
function play(excerpt, samples) {
  if (!audio || excerpt.take !== take?.number || samples.length === 0) return;
  const buffer = audio.createBuffer(2, samples.length / 2, sampleRate);
  for (const channel of [0, 1]) buffer.copyToChannel(samples.filter((_, i) => i % 2 === channel), channel);
  const source = new AudioBufferSourceNode(audio, { buffer, playbackRate: take.speed });
  const when = Math.round((take.began + (excerpt.start - take.start) / take.speed) * sampleRate) / sampleRate;
  source.connect(take.output);
  source.start(when, Math.max(0, audio.currentTime - when) * take.speed);
}

export function toggleSound() {
  if (button.hidden) return;
  audio ??= new AudioContext({ sampleRate }); // a browser allows it only after a click or a key
  wanted = !wanted;
  refresh();
}

export function startSound() {
  button.onclick = toggleSound;
  answers.sound = play;
  on('refresh', follow);
}
