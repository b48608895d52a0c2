// Side by side: two sets of parameters under one camera.

import { find, make, rebuild } from './dom.js';
import { changed, chosen, commit, on, refresh, shown, state } from './state.js';

/** @import {Side} from './types.js' */

const button = find('sides', 'button');
const chooser = find('side-switch');
const radios = [...chooser.querySelectorAll('input')];

/** Opens a second side as a copy of the first, or keeps only the chosen one. */
export function toggleSides() {
  state.sides = state.sides.length === 1 ? [chosen(), structuredClone(chosen())] : [chosen()];
  state.side = state.sides.length - 1;
  changed();
  commit();
}

/** @param {number} side */
function select(side) {
  state.side = Math.min(side, state.sides.length - 1);
  refresh();
  commit();
}

/**
 * Says how a side differs from the other.
 * @param {Side} side
 * @param {Side} other
 */
function difference(side, other) {
  const alike = side.subject === other.subject;
  const own = Object.entries(side.params).filter(([name, text]) => !alike || other.params[name] !== text);
  return [(!alike || own.length === 0) && side.subject, ...own.map((pair) => pair.join('='))].filter(Boolean).join(' ');
}

function update() {
  button.ariaPressed = String(state.sides.length > 1);
  chooser.hidden = state.sides.length < 2;
  radios[state.side].checked = true;
  const sides = shown.frame?.sides.length === 2 ? shown.frame.sides : [];
  const panes = find('panes');
  const labels = sides.map((side, i) => ({ pane: side.pane, text: difference(side, sides[1 - i]) }));
  rebuild(panes, labels, () => labels.map(({ pane, text }, i) => {
    const label = make('button', { title: text }, make('b', { class: 'badge' }, 'AB'[i]), make('span', {}, text));
    label.onclick = () => select(i);
    const element = make('div', { class: 'pane' }, label);
    const [left, top, width, height] = pane.map((share) => `${100 * share}%`);
    Object.assign(element.style, { left, top, width, height });
    return element;
  }));
  panes.querySelectorAll('button').forEach((label, i) => (label.ariaPressed = String(i === state.side)));
}

export function startSides() {
  button.onclick = toggleSides;
  radios.forEach((radio, i) => (radio.onchange = () => select(i)));
  on('refresh', update);
}
