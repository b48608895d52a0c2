// Mouse, pen and touch on the picture.

import { moveLight, orbit, pan, zoom } from './camera.js';
import { find } from './dom.js';
import { tryMove } from './game.js';
import { locate, paneHeight } from './picture.js';
import { commit, shown } from './state.js';

const picture = find('picture');

/** Degrees for a drag as long as the picture is high. */
const turn = 200;

/** Pixels that a click may stray before it is a drag. */
const slack = 5;

/** @type {Map<number, {x: number, y: number}>} */
const pointers = new Map();
let dragging = false;

/**
 * Returns a point as right and up from the centre of its side, in picture heights.
 * @param {number} clientX
 * @param {number} clientY
 */
function fromCentre(clientX, clientY) {
  const { x, y } = locate(clientX, clientY);
  const width = picture.clientWidth * (shown.frame?.sides[0].pane[2] ?? 1);
  return [((x - 0.5) * width) / paneHeight(), 0.5 - y];
}

/** @param {PointerEvent} event */
function toolFor(event) {
  if (event.altKey) return 'light';
  if (event.shiftKey || event.buttons & 6) return 'pan';
  return find('tool').querySelector('input:checked')?.getAttribute('value');
}

/** @param {PointerEvent} event */
function move(event) {
  const from = pointers.get(event.pointerId);
  if (!from) return;
  const to = { x: event.clientX, y: event.clientY };
  if (!dragging && Math.hypot(to.x - from.x, to.y - from.y) < slack) return;
  dragging = true;
  picture.classList.add('held');
  pointers.set(event.pointerId, to);
  const [right, up] = [(to.x - from.x) / paneHeight(), (from.y - to.y) / paneHeight()];
  const other = [...pointers.values()].find((pointer) => pointer !== to);
  if (other) {
    const span = (/** @type {typeof to} */ finger) => Math.max(1, Math.hypot(finger.x - other.x, finger.y - other.y));
    pan(right / 2, up / 2);
    zoom(span(to) / span(from), fromCentre((to.x + other.x) / 2, (to.y + other.y) / 2));
    return;
  }
  const tool = toolFor(event);
  if (tool === 'pan') pan(right, up);
  else if (tool === 'light') moveLight(turn * right, turn * up);
  else orbit(-turn * right, -turn * up);
}

/** @param {PointerEvent} event */
function lift(event) {
  if (!pointers.delete(event.pointerId) || pointers.size > 0) return;
  picture.classList.remove('held');
  if (dragging) commit();
  else if (event.type === 'pointerup' && event.button === 0) tryMove(locate(event.clientX, event.clientY));
}

let ending = 0;

/** Makes one step of the history from a run of small moves that has no clear end. */
export function commitSoon() {
  clearTimeout(ending);
  ending = setTimeout(commit, 400);
}

export function startGestures() {
  const canvas = find('canvas', 'canvas');
  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    dragging = pointers.size > 0;
    pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
  };
  canvas.onpointermove = move;
  canvas.onpointerup = canvas.onpointercancel = lift;
  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.addEventListener('wheel', (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 32 : 1) * (event.ctrlKey ? 5 : 1); // a pinch on a touchpad sets ctrlKey
    zoom(Math.exp(-Math.max(-200, Math.min(pixels, 200)) / 700), fromCentre(event.clientX, event.clientY));
    commitSoon();
  }, { passive: false });
}
