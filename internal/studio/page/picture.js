// Paints frames, and keeps the picture undistorted in its stage.

import { find } from './dom.js';
import { changed, current, on, shown } from './state.js';

/** @import {Frame} from './types.js' */

const stage = find('stage');
const picture = find('picture');
const canvas = find('canvas', 'canvas');
const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));

/** The stage's size in the page's pixels. */
let [width, height] = [stage.clientWidth, stage.clientHeight];

/** Returns the stage's size in the screen's pixels. */
export function room() {
  return { width: Math.round(width * devicePixelRatio), height: Math.round(height * devicePixelRatio) };
}

/**
 * @param {Frame} frame
 * @param {Uint8ClampedArray<ArrayBuffer>} bytes
 */
export async function paint(frame, bytes) {
  if (!frame.encoding) return;
  const decoded = frame.encoding !== 'raw' && (await createImageBitmap(new Blob([bytes], { type: frame.encoding })));
  if (canvas.width !== frame.size[0] || canvas.height !== frame.size[1]) [canvas.width, canvas.height] = frame.size;
  const [left, top, partWidth, partHeight] = frame.part;
  if (decoded) {
    context.globalCompositeOperation = 'copy';
    context.drawImage(decoded, 0, 0);
    decoded.close();
  } else if (partWidth > 0) {
    context.putImageData(new ImageData(bytes, partWidth, partHeight), left, top);
  }
  canvas.classList.toggle('clear', frame.view.background === 'transparent');
  last = frame;
  place();
}

/** @type {Frame | undefined} the last that had a picture */
let last;

function place() {
  if (!last) return;
  const [across, down] = last.full;
  let scale = Math.min(width / across, height / down, last.fixed ? 1 : Infinity);
  if (Math.abs(scale * devicePixelRatio - 1) < 0.01) scale = 1 / devicePixelRatio; // pixel for pixel, and so sharp
  const margin = (/** @type {number} */ spare) => `${Math.max(0, Math.floor(spare / 2))}px`;
  Object.assign(picture.style, {
    left: margin(width - across * scale),
    top: margin(height - down * scale),
    width: `${across * scale}px`,
    height: `${down * scale}px`,
  });
}

/**
 * Returns the side under a point of the window, and the place in it as shares of its width and height.
 * @param {number} clientX
 * @param {number} clientY
 */
export function locate(clientX, clientY) {
  const box = canvas.getBoundingClientRect();
  const [x, y] = [(clientX - box.left) / box.width, (clientY - box.top) / box.height];
  const panes = last?.sides.map((side) => side.pane) ?? [[0, 0, 1, 1]];
  const side = Math.max(0, panes.findLastIndex(([left, top]) => x >= left && y >= top));
  const [left, top, across, down] = panes[side];
  return { side, x: (x - left) / across, y: (y - top) / down };
}

/** Returns the height of one side, in the page's pixels. */
export function paneHeight() {
  return canvas.clientHeight * (last?.sides[0].pane[3] ?? 1);
}

/** Milliseconds without a frame before the wait is shown. */
const slow = 400;
let waiting = 0;

function showWait() {
  const settled = current() && shown.frame?.final;
  stage.ariaBusy = String(!settled);
  if (settled) return;
  waiting ||= setTimeout(() => stage.classList.toggle('waiting', !document.body.classList.contains('offline')), slow);
}

/** A window that moves to another screen keeps its size, but not its pixels. */
function followDensity() {
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener('change', () => {
    followDensity();
    changed();
  }, { once: true });
}

export function startPicture() {
  new ResizeObserver(([{ contentRect }]) => {
    ({ width, height } = contentRect);
    place();
    changed();
  }).observe(stage);
  followDensity();
  on('change', showWait);
  on('frame', () => {
    clearTimeout(waiting);
    waiting = 0;
    stage.classList.remove('waiting');
    showWait();
  });
}
