// The keyboard's short cuts. A control that has the focus keeps the keys that it uses.

import { moveLight, orbit, pan, resetCamera, toggleSpin, zoom } from './camera.js';
import { copyCommand } from './command.js';
import { find } from './dom.js';
import { openDownload } from './download.js';
import { openGallery } from './gallery.js';
import { step } from './game.js';
import { commitSoon } from './gestures.js';
import { toggleSides } from './sides.js';
import { toggleSound } from './sound.js';
import { shownSide } from './state.js';
import { togglePlay } from './timeline.js';

const degrees = 5;

/** @type {Record<string, [number, number]>} right and up */
const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** @type {Record<string, () => void>} These may be held down. */
const moves = {
  '+': () => zoom(1.15),
  '=': () => zoom(1.15),
  '-': () => zoom(1 / 1.15),
  j: () => moveLight(-degrees, 0),
  l: () => moveLight(degrees, 0),
  i: () => moveLight(0, degrees),
  k: () => moveLight(0, -degrees),
};

/** @type {Record<string, () => void>} */
const commands = {
  ' ': togglePlay,
  0: resetCamera,
  s: toggleSpin,
  b: toggleSides,
  m: toggleSound,
  o: openGallery,
  d: openDownload,
  c: copyCommand,
  '?': () => find('keys', 'dialog').showModal(),
};

/** @type {Record<string, string>} */
const steps = { ',': 'previous', PageUp: 'previous', '.': 'next', PageDown: 'next', Home: 'first', End: 'last' };

/**
 * @param {Element} focus
 * @param {string} key
 */
function belongsTo(focus, key) {
  if (focus.closest('dialog, select, textarea, input[type="text"]')) return true;
  if (key === ' ') return focus.matches('button, summary, input:not([type="range"])');
  return key.length > 1 && focus.matches('input, [role="tab"], [role="note"], #figures');
}

/** @param {KeyboardEvent} event */
function actionFor(event) {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (event.ctrlKey || event.metaKey || event.altKey || belongsTo(/** @type {Element} */ (event.target), key)) return undefined;
  if (shownSide()?.game) {
    const inCard = find('game').contains(document.activeElement) && { ArrowLeft: 'previous', ArrowRight: 'next' }[key];
    const to = inCard || steps[key] || (/^[1-9]$/.test(key) && key);
    if (to) return () => step(to);
  }
  if (key in commands) return event.repeat ? () => {} : commands[key];
  const [right, up] = arrows[key] ?? [];
  const move = key in arrows ? () => (event.shiftKey ? pan(right / 25, up / 25) : orbit(right * degrees, up * degrees)) : moves[key];
  return move && (() => {
    move();
    commitSoon();
  });
}

export function startKeys() {
  addEventListener('keydown', (event) => {
    const action = actionFor(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
  find('show-keys', 'button').onclick = commands['?'];
  find('skip', 'a').onclick = (event) => {
    event.preventDefault();
    find('picture').focus();
  };
}
