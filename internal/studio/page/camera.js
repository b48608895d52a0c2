// Moves the camera and the light, by changing view options.

import { find } from './dom.js';
import { clamp, round, tidy, valuesAt } from './numbers.js';
import { assign, changed, commit, on, shown, state } from './state.js';

/**
 * Returns an option's numbers: the user's own if they can be read, or else those in the picture.
 * @param {string} name
 * @param {number[]} inPicture
 */
function option(name, inPicture) {
  const own = valuesAt(state.view[name] ?? '', shown.frame?.time ?? 0);
  return own.length === inPicture.length && own.every(Number.isFinite) ? own : inPicture;
}

/** @param {number} degrees */
function wrap(degrees) {
  return round(degrees - 360 * Math.round(degrees / 360), 1);
}

/** Swaps a tight framing for one that looks the same, but holds its distance as the camera goes round. */
function steady() {
  const frame = shown.frame;
  if (!frame?.camera.steady || state.view.fit || frame.sides[0].subject !== state.sides[0].subject) return;
  const { zoom, pan, steady: to } = frame.camera;
  const [zoomNow] = option('zoom', [zoom]); // which the picture may not show yet
  const panNow = option('pan', pan);
  assign(state.view, {
    fit: 'sphere',
    zoom: String(tidy((to.zoom * zoomNow) / zoom, 4)),
    pan: to.pan.map((x, i) => round(x + panNow[i] - pan[i], 4)).join(),
  });
}

/**
 * @param {number} yaw degrees to the right
 * @param {number} pitch degrees up
 */
export function orbit(yaw, pitch) {
  const camera = shown.frame?.camera;
  if (!camera) return;
  steady();
  if (yaw) state.view.yaw = String(wrap(option('yaw', [camera.yaw])[0] + yaw));
  if (pitch) state.view.pitch = String(round(clamp(option('pitch', [camera.pitch])[0] + pitch, -90, 90), 1));
  changed();
}

/**
 * @param {number} right in picture heights
 * @param {number} up
 */
export function pan(right, up) {
  const [x, y] = option('pan', shown.frame?.camera.pan ?? [0, 0]);
  assign(state.view, { pan: `${round(x + right, 4)},${round(y + up, 4)}` });
}

/**
 * Zooms about a point, which stays where it is.
 * @param {number} factor
 * @param {number[]} [about] right and up from the picture's centre, in picture heights
 */
export function zoom(factor, about = [0, 0]) {
  const [before] = option('zoom', [shown.frame?.camera.zoom || 1]);
  const after = tidy(clamp(before * factor, 0.01, 1000), 4);
  const moved = option('pan', shown.frame?.camera.pan ?? [0, 0])
    .map((x, i) => round(clamp(about[i] + ((x - about[i]) * after) / before, -1000, 1000), 4));
  if (moved.some(Boolean) || state.view.pan) state.view.pan = moved.join();
  assign(state.view, { zoom: String(after) });
}

/**
 * @param {number} yaw degrees to the right
 * @param {number} pitch degrees up
 */
export function moveLight(yaw, pitch) {
  const from = option('light', shown.frame?.camera.light ?? [0, 45]);
  assign(state.view, { light: `${wrap(from[0] + yaw)},${round(clamp(from[1] + pitch, -90, 90), 1)}` });
}

export function resetCamera() {
  state.spinning = false;
  assign(state.view, { yaw: '', pitch: '', zoom: '', pan: '', fit: '' });
  commit();
}

export function toggleSpin() {
  state.spinning = !state.spinning;
  changed();
  commit();
}

export function startCamera() {
  const spin = find('spin', 'button');
  spin.onclick = toggleSpin;
  find('reframe', 'button').onclick = resetCamera;
  on('refresh', () => {
    spin.ariaPressed = String(state.spinning);
  });
}
