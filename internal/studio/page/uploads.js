// Sends dropped, chosen and pasted files to the studio, and opens what they are.

import { call } from './connection.js';
import { find, reason } from './dom.js';
import { lastNotice, notice, toast } from './notices.js';
import { assign, choose, chosen, commit, refresh, shown, state } from './state.js';

/** @typedef {{path: string, file: Blob}} Upload */

/** @param {string} name */
export function isPicture(name) {
  return /\.(png|jpe?g|webp|gif|bmp|hdr)$/i.test(name);
}

/** @param {string} name */
export function isSubject(name) {
  return shown.catalogue.extensions.some((extension) => name.toLowerCase().endsWith(extension));
}

/**
 * Adds what to do about a missing companion, which a browser does not send unasked.
 * @param {string} message
 */
export function withRemedy(message) {
  return message.replace(/: (no such file or directory|The system cannot find the \w+ specified\.)$/, ' is missing; drop it here');
}

/**
 * Reports whether the studio took them.
 * @param {Upload[]} uploads
 */
async function upload(uploads) {
  const { maxUpload } = shown.catalogue;
  const form = new FormData();
  for (const { path, file } of uploads) form.append(encodeURIComponent(path), file, 'file');
  notice('upload', '');
  notice('upload', `Reading ${uploads.length === 1 ? uploads[0].path : `${uploads.length} files`}…`);
  try {
    if (uploads.reduce((sum, { file }) => sum + file.size, 0) > maxUpload) {
      throw new Error(`An upload may be at most ${maxUpload / 2 ** 20} MB. Name larger files on the command line.`);
    }
    shown.catalogue.files = await (await call('files', { method: 'POST', body: form })).json();
  } catch (error) {
    notice('upload', reason(error), 'fault');
    return false;
  }
  notice('upload', '');
  refresh();
  return true;
}

/**
 * Says what a file is for. The first of these in a drop is the one that opens.
 * @param {Upload} upload
 */
async function roleOf({ path, file }) {
  if (/\.json$/i.test(path)) {
    const text = await file.slice(0, 1 << 20).text();
    return /"subjects"\s*:/.test(text) ? 'scene' : /"hourly(_units)?"\s*:/.test(text) ? 'forecast' : undefined;
  }
  if (/\.ya?ml$/i.test(path)) return 'scene';
  if (/\.csv$/i.test(path)) return 'forecast';
  if (/\.hdr$/i.test(path)) return 'environment';
  if (isSubject(path)) return 'subject';
  return isPicture(path) ? 'texture' : undefined;
}

/** Gives the keys to the picture, for a subject that is about to open. */
export function leaveGallery() {
  find('gallery', 'dialog').close();
  find('picture').focus();
}

/** The subject of the last drop, which may have failed for want of a companion. */
let dropped = '';

/** @param {Upload[]} uploads */
async function open(uploads) {
  if (uploads.length === 0) return;
  leaveGallery();
  const wantedBy = (/** @type {string} */ topic) => uploads.some(({ path }) => lastNotice(topic).includes(path.split('/').at(-1) ?? ''));
  const [mendsDropped, mendsShown] = [dropped && wantedBy('opening'), wantedBy('warnings')]; // asked before the upload changes them
  if (!(await upload(uploads))) return;
  const depth = (/** @type {Upload} */ each) => each.path.split('/').length;
  uploads.sort((a, b) => depth(a) - depth(b) || a.path.localeCompare(b.path));
  const roles = await Promise.all(uploads.map(roleOf));
  const first = (/** @type {typeof roles[0]} */ role) => uploads[roles.indexOf(role)]?.path;
  const subject = first('scene') ?? first('subject');
  const [forecast, texture, environment] = [first('forecast'), first('texture'), first('environment')];
  dropped = subject ?? dropped;
  if (forecast && !first('scene')) {
    const standing = Object.entries(chosen().params).filter(([name]) => !subject && /^(on(\..*)?|height|area)$/.test(name));
    const on = subject ?? (isSubject(chosen().subject) && !/\.(csv|json)$/i.test(chosen().subject) && chosen().subject);
    choose('snow', { ...Object.fromEntries(standing), forecast, ...(on && { on }) });
  } else if (subject || mendsDropped) {
    if (dropped !== chosen().subject) choose(dropped);
  } else if (mendsShown) {
    toast('The model is read again, with what you dropped.');
  } else if (texture) {
    assign(chosen().params, { texture });
    commit();
  } else if (environment) {
    assign(state.view, { environment });
    commit();
  } else {
    const types = shown.catalogue.extensions.join(' ');
    notice('upload', `${uploads[0].path} is not a picture, or a type that yunzi opens (${types}). It is kept in case a model needs it.`, 'caution');
  }
}

/** @param {string} text of a game record */
export function openText(text) {
  let path = 'pasted.sgf';
  for (let n = 2; shown.catalogue.files.includes(path); n++) path = `pasted-${n}.sgf`;
  void open([{ path, file: new Blob([text]) }]);
}

/**
 * Takes the files that an input holds, and empties it so that the same ones can be chosen again.
 * @param {HTMLInputElement} input
 */
function take(input) {
  const uploads = [...(input.files ?? [])].map((file) => ({ path: file.webkitRelativePath || file.name, file }));
  input.value = '';
  return uploads.filter(({ path }) => !path.includes('/.'));
}

/**
 * Asks for a parameter's file, with any companions.
 * @param {(name: string) => boolean} suits
 * @param {(name: string) => void} picked
 */
export function pickFor(suits, picked) {
  const input = find('parameter-input', 'input');
  input.onchange = async () => {
    const uploads = take(input);
    if (uploads.length > 0 && (await upload(uploads))) picked((uploads.find(({ path }) => suits(path)) ?? uploads[0]).path);
  };
  input.click();
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<Upload[]>}
 */
async function filesIn(entry) {
  if (entry.isFile) {
    /** @type {File} */
    const file = await new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject));
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const uploads = [];
  for (;;) { // a long folder is read in parts
    /** @type {FileSystemEntry[]} */
    const part = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (part.length === 0) return uploads;
    uploads.push(...(await Promise.all(part.filter(({ name }) => !name.startsWith('.')).map(filesIn))).flat());
  }
}

/**
 * Opens what was dropped or pasted, and reports whether there was anything to open.
 * @param {DataTransfer | null} data
 */
function receive(data) {
  const items = [...(data?.items ?? [])].filter((item) => item.kind === 'file');
  const reading = items.map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? filesIn(entry) : file ? [{ path: file.name, file }] : [];
  });
  const text = data?.getData('text/plain') ?? '';
  const isRecord = /\(\s*;\s*[A-Z]/.test(text);
  if (items.length > 0) Promise.all(reading).then((lists) => open(lists.flat()), (error) => notice('upload', reason(error), 'fault'));
  else if (isRecord) openText(text);
  return items.length > 0 || isRecord;
}

export function startUploads() {
  for (const input of [find('file-input', 'input'), find('folder-input', 'input')]) input.onchange = () => open(take(input));
  const veil = find('dropping');
  addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    veil.hidden = false;
  });
  addEventListener('dragleave', (event) => (veil.hidden ||= !event.relatedTarget));
  addEventListener('drop', (event) => {
    veil.hidden = true;
    if (receive(event.dataTransfer)) event.preventDefault();
  });
  addEventListener('paste', (event) => {
    const typing = event.target instanceof Element && event.target.matches('textarea, input[type="text"]');
    if (!typing && receive(event.clipboardData)) event.preventDefault();
  });
}
