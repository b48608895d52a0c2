// One row of the panel: a name, inputs that suit the parameter's kind, help, and any mistake.

import { icon, make, write } from './dom.js';
import { numberWidget } from './sliders.js';
import { commit } from './state.js';
import { choiceWidget, colourWidget, fileWidget, setWidget, switchWidget, textWidget } from './widgets.js';

/** @import {Binding, Declaration, Widget} from './types.js' */

/**
 * @param {Binding} binding
 * @returns {Widget}
 */
function widgetFor(binding) {
  const { kind, name } = binding.declared;
  switch (kind) {
    case 'number':
    case 'length':
    case 'integer':
    case 'angle':
      return numberWidget(binding);
    case 'bool':
      return binding.declared.default ? switchWidget(binding) : choiceWidget(binding, ['on', 'off']);
    case 'choice':
      return choiceWidget(binding, binding.declared.choices);
    case 'colour':
    case 'paint':
      return colourWidget(binding);
    case 'file':
    case 'picture':
    case 'subject':
      return fileWidget(binding);
    default:
      return name === 'overlay' ? setWidget(binding, ['wire', 'points', 'normals', 'axes']) : textWidget(binding);
  }
}

/** @param {Binding} binding */
export function control(binding) {
  const { id, declared: { name, help, allowed } } = binding;
  const widget = widgetFor(binding);
  const reset = make('button', { class: 'icon reset', 'aria-label': `Reset ${name}`, title: 'Reset' }, icon('reset'));
  const mistake = make('p', { id: `${id}-mistake`, class: 'mistake', 'aria-live': 'polite' });
  const element = make('div', { class: 'control', 'data-control': id },
    make('div', { class: 'line' },
      make('label', { id: `${id}-name`, class: 'name', for: id, title: allowed }, name),
      reset,
      make('div', { class: 'inputs' }, ...widget.inputs)),
    ...(widget.below ?? []),
    make('p', { id: `${id}-help`, class: 'help' }, help),
    mistake);
  const fields = [...element.querySelectorAll('input'), ...element.querySelectorAll('select')];
  for (const field of fields) field.setAttribute('aria-describedby', `${id}-help ${id}-mistake`);
  reset.onclick = () => {
    binding.set(undefined);
    commit();
    fields[0].focus(); // the button is about to hide
  };
  let wrong = false;
  return {
    element,
    /** @param {Declaration} declared with a new range or default */
    redeclare(declared) {
      Object.assign(binding.declared, declared);
    },
    /** @param {string} message */
    update(message) {
      element.classList.toggle('given', binding.given() !== undefined);
      write(mistake, message);
      if (wrong !== Boolean(message)) {
        wrong = element.classList.toggle('wrong');
        for (const field of fields) field.ariaInvalid = String(wrong);
        if (wrong && !element.querySelector(':active')) mistake.scrollIntoView({ block: 'nearest' });
      }
      widget.update();
    },
  };
}
