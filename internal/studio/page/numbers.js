// Numbers as they are typed and shown: with units, in lists, and as keyframes.

/** @typedef {{time: number, values: number[]}} Key */

/** @type {Record<string, number>} */
const metres = { mm: 1e-3, cm: 0.01, km: 1e3, um: 1e-6, µm: 1e-6, in: 0.0254, ft: 0.3048 };

/**
 * Reads "22mm" or "10,20". The server decides what is valid; this only places sliders.
 * @param {string} text
 */
export function readNumbers(text) {
  return text.split(',').map((part) => parseFloat(part) * (metres[/[a-zµ]*$/.exec(part.trim())?.[0] ?? ''] ?? 1));
}

/**
 * Reads "2@0,10@5", in order of time. A constant has no keys.
 * @param {string} text
 * @returns {Key[]}
 */
export function readKeys(text) {
  return [...text.matchAll(/([^@]+)@([^,]+),?/g)]
    .map(([, values, time]) => ({ time: parseFloat(time), values: readNumbers(values) }))
    .sort((a, b) => a.time - b.time);
}

/** @param {Key[]} keys */
export function writeKeys(keys) {
  return keys.map(({ time, values }) => `${values.map((x) => tidy(x, 6))}@${round(time, 3)}`).join(',');
}

/**
 * Returns the numbers that text stands for at a moment of the film.
 * @param {string} text
 * @param {number} time
 */
export function valuesAt(text, time) {
  const keys = readKeys(text);
  if (keys.length === 0) return readNumbers(text);
  const next = keys.findIndex((key) => key.time > time);
  if (next <= 0) return keys[next < 0 ? keys.length - 1 : 0].values;
  const [a, b] = [keys[next - 1], keys[next]];
  return a.values.map((x, i) => x + ((b.values[i] - x) * (time - a.time)) / (b.time - a.time));
}

/**
 * @param {number} x
 * @param {number} digits significant
 */
export function tidy(x, digits) {
  return Number(x.toPrecision(Math.min(21, Math.max(digits, Math.ceil(Math.log10(Math.abs(x) + 1))))));
}

/**
 * @param {number} x
 * @param {number} places after the point
 */
export function round(x, places) {
  return Number(x.toFixed(places)) + 0;
}

/**
 * @param {number} x
 * @param {number} least
 * @param {number} most
 */
export function clamp(x, least, most) {
  return Math.min(Math.max(x, least), most);
}

/**
 * Writes a length, area or volume in the unit that suits its size.
 * @param {number} x in metres to that power
 * @param {number} power
 * @param {boolean} real false if the numbers are a file's own, with no unit
 */
export function measure(x, power, real) {
  const figure = (/** @type {number} */ value) => value.toLocaleString('en-GB', { maximumSignificantDigits: 4 });
  if (!real || x === 0) return figure(x);
  const units = /** @type {[string, number][]} */ ([['m', 1], ['cm', 0.01], ['mm', 1e-3], ['µm', 1e-6]]);
  const [unit, size] = units.find(([name, size]) => Math.abs(x) >= (name === 'm' ? 0.1 ** (power - 1) : 1) * size ** power) ?? units[3];
  return `${figure(x / size ** power)} ${unit}${['', '', '²', '³'][power]}`;
}
