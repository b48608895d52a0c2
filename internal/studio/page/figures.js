// The measurements under the picture.

import { find, make, rebuild } from './dom.js';
import { measure } from './numbers.js';
import { on, shown, state } from './state.js';

/** @import {Facts} from './types.js' */

/**
 * Finds a number among some facts, or in one of their groups.
 * @param {Facts | null | undefined} facts
 * @param {string} key
 * @returns {number | undefined}
 */
function fact(facts, key) {
  const value = [facts, ...Object.values(facts ?? {})].map((group) => /** @type {Facts | null} */ (group)?.[key]).find((x) => typeof x === 'number');
  return /** @type {number | undefined} */ (value);
}

/**
 * Returns the value that the chosen subject says that it gave a parameter.
 * @param {string} name
 */
export function reported(name) {
  const groups = Object.values(shown.measures?.sides[state.side] ?? {}).filter((value) => typeof value === 'object');
  const values = groups.flatMap((group) => [name, `${name}_m`].map((key) => fact(/** @type {Facts} */ (group), key)));
  return values.find((x) => x !== undefined);
}

const count = (/** @type {number} */ n) => n.toLocaleString('en-GB');

/** @type {[title: string, key: string, write: (x: number, facts: Facts) => string][]} */
const columns = [
  ['Triangles', 'triangles', count],
  ['Spheres', 'spheres', count],
  ['Points', 'points', count],
  ['Error', 'greatest_error', (x, facts) => measure(x, 1, 'unit' in facts)],
  ['Area', 'area', (x, facts) => measure(x, 2, 'unit' in facts)],
  ['Volume', 'volume', (x, facts) => (facts.closed ? measure(x, 3, 'unit' in facts) : 'not closed')],
  ['Snow depth', 'mean_depth_m', (x) => measure(x, 1, true)],
  ['Captures', 'captured_by_black', (x, facts) => `B ${x} · W ${fact(facts, 'captured_by_white')}`],
];

function table() {
  const sides = shown.measures?.sides ?? [];
  const filled = columns.filter(([, key]) => sides.some((facts) => fact(facts, key) !== undefined));
  const time = shown.frame?.encoding ? `${shown.frame.drawMS.toFixed(shown.frame.drawMS < 10 ? 1 : 0)} ms` : '–';
  const rows = sides.map((facts, i) => [...filled.map(([, key, write]) => {
    const x = fact(facts, key);
    return x === undefined || !facts ? '–' : write(x, facts);
  }), i ? '' : time]);
  return { titles: [...filled.map(([title]) => title), 'Frame'], rows };
}

/** The figures of a moving picture change no more often than this, in milliseconds, so that they can be read. */
const period = 200;
let written = -Infinity;

function update() {
  const figures = find('figures');
  const settled = shown.measures?.seq === shown.seq && shown.frame?.seq === shown.seq;
  figures.ariaBusy = String(!settled);
  if (!settled && performance.now() < written + period) return;
  written = performance.now();
  const { titles, rows } = table();
  const side = (/** @type {string} */ name) => (rows.length > 1 ? [make('th', { class: 'side', scope: 'row' }, name)] : []);
  rebuild(figures, { titles, rows }, () => rows.length === 0 ? [] : [make('table', {},
    make('tr', {}, ...side(''), ...titles.map((title) => make('th', { scope: 'col' }, title))),
    ...rows.map((row, i) => make('tr', {}, ...side('AB'[i]), ...row.map((text, k) => make('td', { 'data-figure': titles[k] }, text)))),
  )]);
}

export function startFigures() {
  on('refresh', update);
}
