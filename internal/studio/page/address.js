// Keeps the state in the address, after the #, where it reads like a command line:
// #subject=stone&colour=black&--yaw=40. The second side's keys start with "b:".

import { changed, on, shown, state } from './state.js';

/** @import {State} from './types.js' */

/** @param {State} s */
function encode(s) {
  /** @type {string[][]} */
  const pairs = [];
  s.sides.forEach((side, i) => {
    const prefix = i ? 'b:' : '';
    pairs.push([`${prefix}subject`, side.subject], ...Object.entries(side.params).map(([name, text]) => [prefix + name, text]));
  });
  pairs.push(...Object.entries(s.view).map(([name, text]) => [`--${name}`, text]));
  if (s.side) pairs.push(['~side', 'b']);
  if (s.spinning) pairs.push(['~spin', 'on']);
  if (s.playing) pairs.push(['~play', 'on']);
  if (s.speed !== 1) pairs.push(['~speed', String(s.speed)]);
  return `#${new URLSearchParams(pairs).toString().replace(/%(2C|3A|40|2F|7E)/g, decodeURIComponent)}`;
}

/**
 * @param {string} hash
 * @returns {State}
 */
function decode(hash) {
  const query = new URLSearchParams(hash.slice(1));
  /** @type {State} */
  const s = {
    sides: ['subject', 'b:subject'].flatMap((key) => query.getAll(key).slice(0, 1)).map((subject) => ({ subject, params: {} })),
    side: 0,
    view: {},
    spinning: query.has('~spin'),
    playing: query.has('~play'),
    speed: Math.min(Math.max(Number(query.get('~speed')) || 1, 0.25), 8),
  };
  if (s.sides.length === 0) {
    const { first, view } = shown.catalogue;
    return { ...s, sides: [{ subject: first.subject, params: { ...first.params } }], view: { ...view } };
  }
  if (query.has('~side')) s.side = s.sides.length - 1;
  for (const [key, text] of query) {
    const [, prefix, name] = /^(--|b:|~|)(.*)$/s.exec(key) ?? [];
    const args = { '--': s.view, 'b:': s.sides[1]?.params, '': s.sides[0].params }[prefix];
    if (args && name !== 'subject') args[name] = text;
  }
  return s;
}

/** Browsers limit how often the address may change, so it waits this many milliseconds. */
const notePeriod = 400;
let timer = 0;

/** The present step of the history, if it is complete. The next change from it starts another. */
let complete = '';

/** Returns the state without what changes by itself, and so makes no step. */
function deliberate() {
  const moving = [...(state.playing ? ['time'] : []), ...(state.spinning ? ['yaw', 'fit', 'zoom', 'pan'] : [])];
  return encode({ ...state, view: Object.fromEntries(Object.entries(state.view).filter(([name]) => !moving.includes(name))) });
}

/** Writes the state to the address. */
function note() {
  clearTimeout(timer);
  timer = 0;
  const hash = encode(state);
  if (hash === location.hash) return;
  if (complete && complete !== deliberate()) {
    history.pushState(null, '', hash);
    complete = '';
  } else {
    history.replaceState(null, '', hash);
  }
}

/** Rewrites the present step of the history. */
function amend() {
  history.replaceState(null, '', encode(state));
  complete = deliberate();
}

/**
 * Corrects the user's last change, without a step of the history for the correction.
 * @param {() => void} correct
 */
export function revise(correct) {
  const committed = complete === deliberate();
  correct();
  if (committed) amend();
  changed();
}

function restore() {
  Object.assign(state, decode(location.hash));
  amend();
  changed();
}

export function startAddress() {
  on('change', () => {
    timer ||= setTimeout(note, notePeriod);
  });
  on('commit', () => {
    note();
    complete = deliberate();
  });
  addEventListener('popstate', restore);
  restore();
}
