// The inputs for each kind of parameter, apart from numbers.

import { icon, make, rebuild } from './dom.js';
import { commit, refresh, shown } from './state.js';
import { isPicture, isSubject, pickFor } from './uploads.js';

/** @import {Binding, Widget} from './types.js' */

/**
 * @param {Binding} binding
 * @param {string} text
 */
function settle(binding, text) {
  binding.set(text === binding.declared.default ? undefined : text);
  commit();
}

/** @param {Binding} binding */
function valueOf(binding) {
  return binding.given() ?? binding.declared.default;
}

const isOn = (/** @type {string} */ text) => /^(true|on|yes|1)$/i.test(text);

/**
 * Makes a box for text, which `show` leaves alone while the user is typing in it.
 * @param {Record<string, string>} attributes
 * @param {(text: string) => void} entered
 */
export function textBox(attributes, entered) {
  const input = make('input', { type: 'text', autocomplete: 'off', autocapitalize: 'off', spellcheck: false, ...attributes });
  let typing = false;
  const finish = () => {
    typing = false;
    refresh();
  };
  input.oninput = () => (typing = true);
  input.onblur = finish;
  input.onchange = () => {
    entered(input.value.trim());
    commit();
    finish();
  };
  input.onkeydown = (event) => {
    if (event.key === 'Escape') finish();
  };
  return {
    input,
    /** @param {string} text */
    show(text) {
      if (!typing && input.value !== text) input.value = text;
    },
  };
}

/**
 * @param {Binding} binding
 * @returns {Widget}
 */
export function textWidget(binding) {
  const { id, declared } = binding;
  const box = textBox({ id, list: `${id}-choices` }, binding.set);
  return {
    inputs: [box.input, make('datalist', { id: `${id}-choices` }, ...declared.choices.map((value) => make('option', { value })))],
    update() {
      box.input.placeholder = declared.default || (declared.kind !== 'text' || declared.name === 'size' ? 'auto' : '');
      box.show(binding.given() ?? '');
    },
  };
}

/**
 * @param {Binding} binding
 * @returns {Widget}
 */
export function switchWidget(binding) {
  const input = make('input', { id: binding.id, type: 'checkbox', class: 'switch', role: 'switch' });
  input.onchange = () => settle(binding, String(input.checked));
  return { inputs: [input], update: () => (input.checked = isOn(valueOf(binding))) };
}

/**
 * @param {Binding} binding
 * @param {'radio' | 'checkbox'} type
 * @param {string[]} values
 */
function strip(binding, type, values) {
  const inputs = values.map((value) => make('input', { type, name: binding.id, value }));
  const role = type === 'radio' ? 'radiogroup' : 'group';
  const labels = inputs.map((input) => make('label', {}, input, input.value || 'auto'));
  return { inputs, element: make('div', { class: 'segments', role, 'aria-labelledby': `${binding.id}-name` }, ...labels) };
}

/**
 * One of a few words: in a strip if they fit, or else in a menu.
 * @param {Binding} binding
 * @param {string[]} choices
 * @returns {Widget}
 */
export function choiceWidget(binding, choices) {
  const values = binding.declared.default ? choices : ['', ...choices];
  const value = () => {
    const text = valueOf(binding).toLowerCase();
    return binding.declared.kind === 'bool' && text ? choices[Number(!isOn(text))] : text;
  };
  if (values.length > 3 || values.join('').length > 18) {
    const select = make('select', { id: binding.id }, ...values.map((each) => make('option', { value: each }, each || 'auto')));
    select.onchange = () => settle(binding, select.value);
    return { inputs: [select], update: () => select.value === value() || (select.value = value()) };
  }
  const { inputs, element } = strip(binding, 'radio', values);
  for (const input of inputs) input.onchange = () => settle(binding, input.value);
  return { inputs: [element], update: () => inputs.forEach((input) => (input.checked = input.value === value())) };
}

/**
 * Any of a few words, with commas between them.
 * @param {Binding} binding
 * @param {string[]} words
 * @returns {Widget}
 */
export function setWidget(binding, words) {
  const { inputs, element } = strip(binding, 'checkbox', words);
  element.onchange = () => settle(binding, inputs.filter((input) => input.checked).map((input) => input.value).join() || (binding.declared.default && 'none'));
  return { inputs: [element], update: () => inputs.forEach((input) => (input.checked = valueOf(binding).includes(input.value))) };
}

const palette = /** @type {CanvasRenderingContext2D} */ (make('canvas').getContext('2d'));

/**
 * Returns a colour as #rrggbb, or undefined if it is something else.
 * @param {string} text
 */
function asHex(text) {
  if (!CSS.supports('color', text)) return undefined;
  palette.fillStyle = text;
  return /^#.{6}$/.exec(String(palette.fillStyle))?.[0];
}

/**
 * @param {Binding} binding
 * @returns {Widget}
 */
export function colourWidget(binding) {
  const { name, kind } = binding.declared;
  const text = textWidget(binding);
  const swatch = make('input', { type: 'color', class: 'beside', 'aria-label': `Pick ${name}` });
  swatch.oninput = () => binding.set(swatch.value);
  swatch.onchange = commit;
  const browse = make('button', { class: 'icon', 'aria-label': `Choose a picture for ${name}`, title: 'Choose a picture' }, icon('folder'));
  browse.onclick = () => pickFor(isPicture, (file) => settle(binding, file));
  return {
    inputs: [...(kind === 'paint' ? [browse] : []), swatch, ...text.inputs],
    update() {
      const colour = asHex(valueOf(binding));
      swatch.classList.toggle('automatic', !colour);
      if (colour && swatch.value !== colour) swatch.value = colour;
      text.update();
    },
  };
}

/**
 * A menu of the files that the studio has, and a button that adds one.
 * @param {Binding} binding
 * @returns {Widget}
 */
export function fileWidget(binding) {
  const { declared } = binding;
  const suits = { picture: isPicture, subject: isSubject }[declared.kind] ?? ((/** @type {string} */ name) => !isPicture(name));
  const select = make('select', { id: binding.id });
  select.onchange = () => settle(binding, select.value);
  const browse = make('button', { class: 'icon', 'aria-label': `Choose a file for ${declared.name}`, title: 'Choose a file' }, icon('folder'));
  browse.onclick = () => pickFor(suits, (file) => settle(binding, file));
  return {
    inputs: [browse, select],
    update() {
      const { builtIns, files } = shown.catalogue;
      const subjects = declared.kind === 'subject' ? builtIns.map((entry) => entry.name) : [];
      const values = [...new Set([declared.default, ...declared.choices, ...subjects, ...files.filter(suits), valueOf(binding)])];
      const nothing = declared.choices.length ? 'auto' : 'none';
      rebuild(select, values, () => values.map((value) => make('option', { value }, value || nothing)));
      if (select.value !== valueOf(binding)) select.value = valueOf(binding);
    },
  };
}
