// The command line that makes what the page shows.

import { call } from './connection.js';
import { find, reason, write } from './dom.js';
import { toast } from './notices.js';
import { current, on, shown, shownSide } from './state.js';

/**
 * Describes a file of the chosen side as it is shown: with the last good values, and the picture's size.
 * @param {string} format
 * @param {string} [size]
 */
export function order(format, size) {
  const { subject, params } = shownSide() ?? {};
  const view = { ...shown.frame?.view, ...(size && { size }) };
  return { subject, params, view, format };
}

/**
 * @param {object} ordered
 * @returns {Promise<{command: string, uploads: string[]}>}
 */
export async function commandFor(ordered) {
  return (await call('command', { method: 'POST', body: JSON.stringify(ordered) })).json();
}

/**
 * Copies an element's text, and says how that went.
 * @param {HTMLElement} element
 */
export async function copy(element) {
  try {
    await navigator.clipboard.writeText(element.textContent ?? '');
    return 'The command is copied.';
  } catch { // a page on another machine has no clipboard
    getSelection()?.selectAllChildren(element);
    return 'The command is selected: copy it with Ctrl+C or ⌘C.';
  }
}

const line = find('command');
let asked = '';
let fetching = Promise.resolve();

function follow() {
  const ordered = order('.png');
  const key = JSON.stringify(ordered);
  if (key === asked || !ordered.subject) return;
  asked = key;
  fetching = commandFor(ordered).then(({ command }) => {
    if (key === asked) write(line, (line.title = command));
  }, (error) => {
    asked = '';
    write(line, reason(error));
  });
}

export async function copyCommand() {
  follow();
  await fetching;
  if (asked) toast(await copy(line));
}

export function startCommand() {
  find('copy', 'button').onclick = copyCommand;
  on('refresh', () => {
    const settled = current() && shown.measures?.seq === shown.seq;
    line.classList.toggle('stale', !settled);
    if (settled) follow();
  });
}
