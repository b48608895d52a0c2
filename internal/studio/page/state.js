// The page's state, what the server last said of it, and who is told when either changes.

/** @import {Args, Catalogue, Frame, Measures, Panel, State} from './types.js' */

/** @type {State} */
export const state = { sides: [{ subject: '', params: {} }], side: 0, view: {}, spinning: false, playing: false, speed: 1 };

export const shown = {
  /** Counts changes of the state. A frame with this number shows the newest. */
  seq: 0,
  /** @type {Frame | undefined} */
  frame: undefined,
  /** @type {Panel | undefined} */
  panel: undefined,
  /** @type {Measures | undefined} */
  measures: undefined,
  /** @type {Catalogue} */
  catalogue: { first: { subject: '', params: {} }, view: {}, browse: false, builtIns: [], extensions: [], files: [], maxUpload: 0 },
};

/**
 * - change: the picture must be drawn again.
 * - frame: one has been painted.
 * - refresh: controls should show the state. It comes at most once for each frame of the screen.
 * - commit: a change is complete, and is a step of the history.
 * @typedef {'change' | 'frame' | 'refresh' | 'commit'} Topic
 */

const bus = new EventTarget();

/**
 * @param {Topic} topic
 * @param {() => void} listener
 */
export function on(topic, listener) {
  bus.addEventListener(topic, listener);
}

/** @param {Topic} topic */
export function emit(topic) {
  bus.dispatchEvent(new Event(topic));
}

let refreshing = false;

export function refresh() {
  if (refreshing) return;
  refreshing = true;
  requestAnimationFrame(() => {
    refreshing = false;
    emit('refresh');
  });
}

/** Call it after changing the state. */
export function changed() {
  shown.seq++;
  emit('change');
  refresh();
}

export function commit() {
  emit('commit');
}

/** The subject and parameters that the panel changes. */
export function chosen() {
  return state.sides[state.side];
}

/** What the picture shows of the chosen side. */
export function shownSide() {
  return shown.frame?.sides[state.side];
}

/** Reports whether the picture has caught up with the state. */
export function current() {
  return shown.frame?.seq === shown.seq;
}

/**
 * Changes some arguments. An empty value removes one.
 * @param {Args} args
 * @param {Record<string, string | undefined>} changes
 */
export function assign(args, changes) {
  for (const [name, text] of Object.entries(changes)) {
    if (text) args[name] = text;
    else delete args[name];
  }
  changed();
}

/**
 * Shows another subject on the chosen side. Alone, it is framed afresh, but keeps the light and the mode.
 * @param {string} subject
 * @param {Args} [params]
 */
export function choose(subject, params = {}) {
  state.sides[state.side] = { subject, params };
  if (state.sides.length === 1) {
    for (const name of ['yaw', 'pitch', 'zoom', 'pan', 'fit', 'up', 'time', 'seconds']) delete state.view[name];
    state.playing = false;
  }
  changed();
  commit();
}
