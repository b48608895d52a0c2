// The WebSocket: sends the state, hands on what comes back, and comes back by itself.

import { notice } from './notices.js';
import { paint, room } from './picture.js';
import { emit, on, refresh, shown, state } from './state.js';

/** @import {Excerpt, Message, Outcome} from './types.js' */

/** @type {WebSocket | undefined} */
let socket;

/** Those who asked a question set these. */
export const answers = {
  /** @type {(outcome: Outcome) => void} */
  tried: () => {},
  /** @type {(excerpt: Excerpt, samples: Float32Array) => void} */
  sound: () => {},
};

export function online() {
  return socket?.readyState === WebSocket.OPEN;
}

/** @param {object} message */
export function send(message) {
  if (online()) socket?.send(JSON.stringify(message));
}

let asking = false;

/** Sends the state once, however often it changes in one turn of the event loop. */
function ask() {
  if (asking) return;
  asking = true;
  queueMicrotask(() => {
    asking = false;
    send({ show: { seq: shown.seq, sides: state.sides, view: state.view, ...room() } });
  });
}

/**
 * @param {WebSocket} from
 * @param {ArrayBuffer} data
 */
async function receive(from, data) {
  const start = 4 + new DataView(data).getUint32(0, true);
  /** @type {Message} */
  const { frame, panel, measures, tried, sound } = JSON.parse(new TextDecoder().decode(new Uint8Array(data, 4, start - 4)));
  if (frame) {
    await paint(frame, new Uint8ClampedArray(data, start));
    if (from === socket) send({ seen: frame.number });
    shown.frame = frame;
    emit('frame');
  }
  if (panel) shown.panel = panel;
  if (measures) shown.measures = measures;
  if (tried) answers.tried(tried);
  if (sound) answers.sound(sound, new Float32Array(data, start));
  refresh();
}

/**
 * Calls the studio over HTTP, and throws what it says of a failure.
 * @param {string} path
 * @param {RequestInit} [options]
 */
export async function call(path, options) {
  const response = await fetch(path, options);
  if (!response.ok) throw new Error((await response.text()).trim());
  return response;
}

/** @param {number} failures in a row */
function connect(failures) {
  const address = new URL('socket', location.href);
  address.protocol = 'ws:';
  const opened = (socket = new WebSocket(address));
  opened.binaryType = 'arraybuffer';
  let inOrder = Promise.resolve(); // decoding a picture takes a while
  opened.onopen = ask;
  opened.onmessage = (event) => {
    if (failures > 0) reconnected();
    failures = 0;
    inOrder = inOrder.then(() => receive(opened, event.data)).catch(reportError);
  };
  opened.onclose = (event) => {
    void disconnected(event.reason);
    setTimeout(() => connect(failures + 1), Math.min(250 * 2 ** failures, 3000));
  };
}

function reconnected() {
  document.body.classList.remove('offline');
  notice('connection', '');
}

/** @param {string} why */
async function disconnected(why) {
  const first = !document.body.classList.contains('offline');
  document.body.classList.add('offline');
  if (first || why) notice('connection', `${why || 'The connection to the studio is lost'}. Trying again…`, 'fault');
  const response = await fetch('icon.svg').catch(() => undefined);
  if (response?.status === 403) {
    notice('connection', 'The studio has been restarted. Open the new address that it printed.', 'fault');
  }
}

export function startConnection() {
  on('change', ask);
  connect(0);
}
