// The inputs for a number: a box, a slider for each of its parts, and its keyframes.

import { make, slide } from './dom.js';
import { commitSoon } from './gestures.js';
import { readKeys, round, tidy, valuesAt, writeKeys } from './numbers.js';
import { commit, shown, state } from './state.js';
import { now } from './timeline.js';
import { textBox } from './widgets.js';

/** @import {Binding, Declaration, Slider, Widget} from './types.js' */

/** A slider in proportion has this many steps. */
const logSteps = 200;

/**
 * Returns the positions of a slider, and the way between them and values.
 * @param {Slider} slider
 * @param {boolean} whole
 */
function scaleOf({ min, max, log }, whole) {
  if (log && min > 0) {
    const span = Math.log(max / min);
    return {
      range: [0, logSteps, 1],
      position: (/** @type {number} */ x) => (logSteps * Math.log(Math.max(x, min) / min)) / span,
      value: (/** @type {number} */ at) => {
        const x = min * Math.exp((span * at) / logSteps);
        return whole ? Math.round(x) : tidy(x, 3);
      },
    };
  }
  const step = whole ? 1 : 10 ** Math.floor(Math.log10((max - min) / 45));
  return { range: [min, max, step], position: Number, value: (/** @type {number} */ at) => tidy(at, 6) };
}

/**
 * Small lengths are shown, and typed, in millimetres.
 * @param {Declaration} declared
 */
function unitOf({ kind, unit, slider }) {
  if (kind === 'length' && slider && slider.max <= 0.5) return { label: 'mm', suffix: 'mm', size: 1e-3 };
  return { label: unit === 'degrees' ? '°' : unit, suffix: '', size: 1 };
}

/** Seconds over which a change to running weather comes in. */
const ramp = 0.3;

/**
 * Returns a function that gives a parameter new numbers. While its film runs, or if it has keyframes,
 * it changes from the present moment on, and all the moves of one drag make one keyframe.
 * @param {Binding} binding
 * @param {() => number[] | undefined} present
 */
function changer(binding, present) {
  /** @type {{keys: ReturnType<typeof readKeys>, start: number, before: number[], wrote?: string, at: number} | undefined} */
  let run;
  return (/** @type {number[]} */ values, /** @type {string} */ text) => {
    const keys = readKeys(binding.given() ?? '');
    const [time, before] = [now(), present()];
    if (!before || !(keys.length > 0 || (binding.declared.keyed && state.playing))) {
      binding.set(text);
      return;
    }
    if (!run || run.wrote !== binding.given() || time < run.at || time > run.at + ramp * state.speed) run = { keys, start: time, before, at: time };
    const [start, end] = state.playing ? [run.start, Math.min(time + ramp, shown.frame?.duration ?? 0)] : [time - 0.05, time + 0.05];
    const added = state.playing ? [{ time: start, values: run.before }, { time: end, values }] : [{ time, values }];
    run.at = time;
    run.wrote = writeKeys([...run.keys.filter((key) => key.time < start), ...added, ...run.keys.filter((key) => key.time > end)]);
    binding.set(run.wrote);
  };
}

/**
 * @param {Binding} binding
 * @returns {Widget}
 */
export function numberWidget(binding) {
  const { id, declared } = binding;
  const [unit, whole] = [unitOf(declared), declared.kind === 'integer'];
  const written = (/** @type {number[]} */ values, suffix = '') => values.map((x) => (whole ? round(x, 0) : tidy(x / unit.size, 5)) + suffix).join();
  const present = () => {
    const values = valuesAt(binding.given() ?? declared.default, now());
    const own = values.length === declared.count && values.every(Number.isFinite) ? values : undefined;
    return binding.given() ? (own ?? binding.automatic()) : (binding.automatic() ?? own); // other parameters may overrule a default
  };
  const change = changer(binding, present);

  const box = textBox({ id, placeholder: 'auto' }, (typed) => {
    const text = typed.replace(/\d\.?(?=\s*@)|^[^@]*\d\.?$/g, `$&${unit.suffix}`);
    const values = valuesAt(text, 0);
    if (text.includes('@') || values.length !== declared.count || !/^[-+\d.,\s]+$/.test(typed) || !values.every(Number.isFinite)) binding.set(text);
    else change(values, text);
  });
  const keyframes = textBox({ 'aria-label': `Keyframes of ${declared.name}, as value@seconds` }, binding.set);
  const keyLine = make('div', { class: 'keyframes', hidden: '' }, keyframes.input);

  const sliders = Array.from({ length: declared.slider ? declared.count : 0 }, (_, part) => {
    const input = make('input', { type: 'range', 'aria-label': declared.count > 1 ? `${declared.name}, part ${part + 1}` : declared.name });
    const move = (/** @type {number} */ value) => {
      const values = (present() ?? Array(declared.count).fill(0)).with(part, value);
      change(values, written(values, unit.suffix));
    };
    input.oninput = () => declared.slider && move(scaleOf(declared.slider, whole).value(input.valueAsNumber));
    input.onpointerup = commit;
    input.onchange = commitSoon;
    input.onkeydown = (event) => { // a step in proportion may be less than one
      const by = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }[event.key];
      const from = present()?.[part];
      if (!by || from === undefined || !whole || !declared.slider?.log) return;
      event.preventDefault();
      const scale = scaleOf(declared.slider, whole);
      const to = by * Math.max(by * scale.value(scale.position(from) + by), by * from + 1);
      if (to >= declared.slider.min && to <= declared.slider.max) move(to);
      commitSoon();
    };
    return input;
  });

  const amount = make('div', { class: declared.count > 1 ? 'amount pair' : 'amount' }, box.input, ...(unit.label ? [make('span', {}, unit.label)] : []));
  let last = '';
  return {
    inputs: [amount],
    below: [...sliders, keyLine],
    update() {
      const [given, values] = [binding.given(), present()];
      const keyed = given?.includes('@') ?? false;
      const plain = given === undefined || keyed || /^[-+\d.,]+(mm)?$/.test(given);
      const text = values && plain ? written(values) : (given ?? '');
      const known = given !== undefined || declared.default;
      box.show(known ? text : '');
      keyframes.show(keyed ? (given ?? '') : '');
      const key = JSON.stringify([text, known, declared.slider]);
      if (key === last) return;
      last = key;
      box.input.placeholder = (!known && text) || 'auto';
      amount.classList.toggle('automatic', !text);
      keyLine.hidden = !keyed;
      sliders.forEach((input, part) => {
        if (!declared.slider) return;
        const scale = scaleOf(declared.slider, whole);
        [input.min, input.max, input.step] = scale.range.map(String);
        input.hidden = declared.slider.min >= declared.slider.max;
        input.classList.toggle('automatic', !values);
        input.ariaValueText = values ? `${written([values[part]])} ${unit.label}` : 'automatic';
        slide(input, values ? scale.position(values[part]) : (scale.range[0] + scale.range[1]) / 2);
      });
    },
  };
}
