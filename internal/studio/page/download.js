// The download dialog: formats, progress and cancelling.

import { commandFor, copy, order } from './command.js';
import { call } from './connection.js';
import { find, make, reason, rebuild, write } from './dom.js';
import { toast } from './notices.js';
import { round } from './numbers.js';
import { shown, shownSide, state } from './state.js';

const dialog = find('download', 'dialog');
const sizes = find('size', 'select');
const bar = find('progress', 'progress');
const status = find('download-status');
const [start, cancel] = [find('start', 'button'), find('cancel', 'button')];

function filmNote() {
  const seconds = shown.frame?.duration;
  return seconds ? `The whole film, ${round(seconds, 1)} seconds long.` : 'One turn of the subject.';
}

const kinds = [
  { title: 'Picture', drawn: true, formats: { '.png': 'PNG', '.jpg': 'JPEG' }, note: () => '' },
  { title: 'Film', drawn: true, formats: { '.gif': 'GIF', '.mp4': 'MP4', '.webm': 'WebM' }, note: () => `${filmNote()} MP4 and WebM need ffmpeg.` },
  {
    title: 'Mesh',
    formats: { '.glb': 'GLB', '.gltf': 'glTF', '.obj': 'OBJ', '.stl': 'STL', '.ply': 'PLY' },
    note: () => 'STL is in millimetres, for printing. A mesh with companion files comes as a zip file.',
  },
  { title: 'Scene', formats: { '.yaml': 'YAML' }, note: () => 'The subject, its parameters and this view, for any yunzi command to open.' },
  { title: 'Record', formats: { '.sgf': 'SGF' }, note: () => 'The whole record, with the moves that you tried as a variation.' },
];

let format = '.png';

/** @type {AbortController | undefined} */
let saving;

/** What is downloaded is fixed when the dialog opens or changes, so that it matches the command beside it. */
let ordered = order(format);

/**
 * @param {string} text
 * @param {boolean} [failed]
 */
function tell(text, failed = false) {
  write(status, text);
  status.classList.toggle('fault', failed);
}

async function describe() {
  const kind = kinds.find((each) => format in each.formats) ?? kinds[0];
  const asked = (ordered = order(format, kind.drawn ? sizes.value : undefined));
  if (kind.title === 'Mesh') {
    asked.view = Object.fromEntries(Object.entries(asked.view).filter(([name]) => ['time', 'seconds', 'up', 'turntable'].includes(name)));
  }
  find('size-field').hidden = !kind.drawn;
  find('download-command').hidden = format === '.sgf';
  write(find('download-note'), `${state.sides.length > 1 ? `Side ${'AB'[state.side]}, on its own. ` : ''}${kind.note()}`);
  try {
    const { command, uploads } = await commandFor(asked);
    if (asked !== ordered) return;
    find('order-command').replaceChildren(...command.split(/(?<= )/).map((word) => make('span', {}, word))); // lines break between words
    write(find('download-needs'), uploads.length > 0 && format !== '.sgf' ? `Run it where it can find ${uploads.join(' and ')}.` : '');
  } catch (error) {
    tell(reason(error), true);
  }
}

/** @param {typeof kinds[0]} kind */
function formatRow({ title, formats }) {
  const labels = Object.entries(formats).map(([value, name]) => {
    const input = make('input', { type: 'radio', name: 'format', value, 'aria-label': `${title}: ${name}` });
    input.onchange = () => {
      format = value;
      if (!saving) tell('');
      void describe();
    };
    return make('label', {}, input, name);
  });
  return make('div', { class: 'field' }, make('span', {}, title), make('div', { class: 'row' }, ...labels));
}

/** @param {string} size as WxH */
function sizeOptions(size) {
  const [width, height = width] = size.toLowerCase().split(/[x×]/).map(Number);
  const even = (/** @type {number} */ x) => Math.max(2, 2 * Math.round(x / 2));
  const options = [
    ['', `As shown, ${width} × ${height}`],
    ...[['Half', 0.5], ['Twice', 2]].map(([name, by]) => {
      const sides = [width, height].map((side) => even(side * Number(by)));
      return [sides.join('x'), `${name} as large, ${sides.join(' × ')}`];
    }),
    ...['1280x720', '1920x1080', '3840x2160', '1080x1080'].map((value) => [value, value.replace('x', ' × ')]),
  ];
  return options.map(([value, name]) => make('option', { value }, name));
}

export function openDownload() {
  const side = shownSide();
  if (!side?.subject || !shown.frame) return;
  const offered = kinds.filter((kind) => kind.title !== 'Record' || side.game);
  if (!offered.some((kind) => format in kind.formats)) format = '.png';
  rebuild(find('formats'), offered.length, () => offered.map(formatRow));
  for (const input of find('formats').querySelectorAll('input')) input.checked = input.autofocus = input.value === format;
  const size = shown.frame.view.size ?? shown.panel?.view.flatMap((group) => group.controls).find(({ name }) => name === 'size')?.default ?? '';
  rebuild(sizes, size, () => sizeOptions(size));
  if (!saving) tell('');
  write(find('order-command'), '');
  void describe();
  dialog.showModal();
}

/**
 * Yields each line of JSON as it arrives.
 * @param {Response} response
 * @returns {AsyncGenerator<{done: number, total: number, address?: string, name?: string, error?: string}>}
 */
async function* linesOf(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = '';
  for (let part; (part = await reader?.read()) && !part.done;) {
    const lines = (rest + part.value).split('\n');
    rest = lines.pop() ?? '';
    yield* lines.map((line) => JSON.parse(line));
  }
}

/** @param {AbortSignal} signal */
async function fetchFile(signal) {
  for await (const { done, total, address, name, error } of linesOf(await call('save', { method: 'POST', body: JSON.stringify(ordered), signal }))) {
    if (error) throw new Error(error);
    if (address && name) {
      make('a', { href: address, download: name }).click();
      return name;
    }
    if (total) {
      [bar.max, bar.value] = [total, done];
      tell(done < total ? `Frame ${done} of ${total}` : 'Finishing…');
    }
  }
  throw new Error('The studio stopped before the file was ready.');
}

/** @param {AbortController} [controller] */
function setSaving(controller) {
  const focused = document.activeElement === start || document.activeElement === cancel;
  saving = controller;
  bar.removeAttribute('value');
  start.hidden = Boolean(saving);
  bar.hidden = cancel.hidden = !saving;
  if (focused) (saving ? cancel : start).focus();
}

async function save() {
  const controller = new AbortController();
  setSaving(controller);
  tell('Working…');
  try {
    tell(`Downloaded ${await fetchFile(controller.signal)}.`);
  } catch (error) {
    tell(controller.signal.aborted ? 'Cancelled.' : reason(error), !controller.signal.aborted);
  }
  setSaving();
  if (!dialog.open) toast(status.textContent ?? '');
}

export function startDownload() {
  find('take', 'button').onclick = openDownload;
  find('copy-order', 'button').onclick = async () => tell(await copy(find('order-command')));
  sizes.onchange = describe;
  start.onclick = save;
  cancel.onclick = () => saving?.abort();
}
