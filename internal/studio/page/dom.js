// Small helpers for the document. Text only ever reaches it as text.

/**
 * Returns one of index.html's elements.
 * @template {keyof HTMLElementTagNameMap} [Tag='div']
 * @param {string} id
 * @param {Tag} [tag]
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function find(id, tag) {
  const found = document.getElementById(id);
  if (!found || (tag && found.localName !== tag)) throw new Error(`the page has no ${tag ?? 'element'} #${id}`);
  return /** @type {HTMLElementTagNameMap[Tag]} */ (found);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean>} [attributes]
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @param {string} name of a symbol in index.html */
export function icon(name) {
  const space = 'http://www.w3.org/2000/svg';
  const svg = document.createElementNS(space, 'svg');
  svg.appendChild(document.createElementNS(space, 'use')).setAttribute('href', `#icon-${name}`);
  return svg;
}

/**
 * Sets an element's text only if it differs, so that a live region does not repeat itself.
 * @param {Element} element
 * @param {string} text
 */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @type {WeakMap<Element, string>} */
const builtFrom = new WeakMap();

/**
 * Replaces an element's children, unless they were last built from the same data.
 * @param {Element} element
 * @param {unknown} data
 * @param {() => (Node | string)[]} build
 */
export function rebuild(element, data, build) {
  const key = JSON.stringify(data);
  if (builtFrom.get(element) === key) return;
  builtFrom.set(element, key);
  element.replaceChildren(...build());
}

/**
 * Moves a slider, and the end of its coloured part.
 * @param {HTMLInputElement} slider
 * @param {number} value
 */
export function slide(slider, value) {
  const [min, max] = [Number(slider.min), Number(slider.max)];
  if (slider.valueAsNumber !== value) slider.value = String(value);
  slider.style.setProperty('--share', String(max > min ? (slider.valueAsNumber - min) / (max - min) : 0));
}

/** @param {unknown} error */
export function reason(error) {
  if (error instanceof TypeError) return 'The studio cannot be reached.'; // which is how fetch fails
  return error instanceof Error ? error.message : String(error);
}
