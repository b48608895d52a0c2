// Time: playing, scrubbing and spinning. The page keeps the clock, so a hidden tab costs nothing.

import { orbit } from './camera.js';
import { online } from './connection.js';
import { find, make, rebuild, slide, write } from './dom.js';
import { readKeys, round } from './numbers.js';
import { assign, changed, chosen, commit, on, shown, shownSide, state } from './state.js';

const scrub = find('scrub', 'input');
const play = find('play', 'button');
const speed = find('speed', 'select');

/** Degrees a second. */
const spinRate = 24;

function duration() {
  return shown.frame?.duration ?? 0;
}

/** Returns the moment of the film, in seconds. */
export function now() {
  const time = parseFloat(state.view.time);
  return Number.isFinite(time) ? time : (shown.frame?.time ?? 0);
}

/** @param {number} time */
function seek(time) {
  assign(state.view, { time: String(round(time, 3)) });
}

export function togglePlay() {
  const game = shownSide()?.game;
  const ended = !state.playing && now() >= duration() - 0.01;
  if (ended && game?.steps.last) { // a game plays on from its position
    assign(chosen().params, { ...game.steps.last, from: game.move && game.move < game.moves ? String(game.move + 1) : '' });
  } else if (!duration()) {
    return;
  }
  state.playing = !state.playing;
  seek(ended ? 0 : now());
  commit();
}

/** @param {number} seconds */
function advance(seconds) {
  const time = now() + seconds * state.speed;
  if (time < duration()) {
    seek(time);
  } else if (shownSide()?.game) { // a replay ends on its position, where weather starts again
    state.playing = false;
    assign(state.view, { time: '' });
    commit();
  } else {
    seek(0);
  }
}

/** @type {number | undefined} when the clock last ticked, while it runs */
let ticked;
let running = false;
let scrubbing = false;

/** @param {number} at in milliseconds */
function tick(at) {
  running = state.playing || state.spinning;
  const seconds = Math.min((at - (ticked ?? at)) / 1000, 0.5); // the tab may have been hidden
  ticked = running ? at : undefined;
  if (!running) return;
  requestAnimationFrame(tick);
  if (!online() || !shown.frame) return;
  if (state.spinning) orbit(spinRate * seconds, 0);
  if (state.playing && duration() && !scrubbing) advance(seconds);
}

/** @param {number} seconds */
function clock(seconds) {
  const tenths = Math.round(seconds * 10);
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, '0')}`;
}

function update() {
  find('timeline').hidden = !duration() && !shownSide()?.game; // or the first move would resize the picture
  scrub.disabled = !duration();
  scrub.max = String(duration());
  slide(scrub, now());
  scrub.ariaValueText = `${round(now(), 1)} of ${round(duration(), 1)} seconds`;
  write(find('clock'), `${clock(now())} / ${clock(duration())}`);
  speed.value = String(state.speed);
  play.ariaLabel = state.playing ? 'Pause' : 'Play';
  const [glyph, symbol] = [play.querySelector('use'), `#icon-${state.playing ? 'pause' : 'play'}`];
  if (glyph?.getAttribute('href') !== symbol) glyph?.setAttribute('href', symbol);

  const texts = [...Object.values(chosen().params), ...Object.values(state.view)];
  const shares = texts.flatMap(readKeys).map((key) => key.time / duration()).filter((share) => share <= 1);
  rebuild(find('key-marks'), shares, () => shares.map((share) => {
    const mark = make('i');
    mark.style.left = `${100 * share}%`;
    return mark;
  }));
}

export function startTimeline() {
  play.onclick = togglePlay;
  scrub.oninput = () => seek(scrub.valueAsNumber);
  scrub.onchange = commit;
  scrub.onpointerdown = () => (scrubbing = true);
  for (const end of ['pointerup', 'pointercancel']) addEventListener(end, () => (scrubbing = false));
  speed.onchange = () => {
    state.speed = Number(speed.value);
    changed();
    commit();
  };
  on('refresh', update);
  on('frame', () => {
    if (state.playing && !duration() && shown.frame?.seq === shown.seq) state.playing = false; // nothing moves
  });
  on('change', () => {
    if (!running && (state.playing || state.spinning)) {
      running = true;
      requestAnimationFrame(tick);
    }
  });
}
