// Messages over the picture.

import { find, icon, make } from './dom.js';

const list = find('notices');

/** @type {Map<string, {text: string, element: HTMLElement}>} */
const notices = new Map();

/**
 * Shows a message in place of the last on its topic. An empty one only removes that.
 * A message that the user has closed stays closed until it changes.
 * @param {string} topic
 * @param {string} text
 * @param {'news' | 'caution' | 'fault'} [tone]
 */
export function notice(topic, text, tone = 'news') {
  const old = notices.get(topic);
  if ((old?.text ?? '') === text) return;
  old?.element.remove();
  notices.delete(topic);
  if (!text) return;
  const close = make('button', { class: 'icon', 'aria-label': 'Dismiss' }, icon('close'));
  const element = make('div', { class: `notice ${tone}`, 'data-topic': topic }, make('p', {}, text), close);
  close.onclick = () => element.remove();
  notices.set(topic, { text, element });
  list.append(element);
}

/**
 * Returns the message that stands on a topic, even if the user has closed it.
 * @param {string} topic
 */
export function lastNotice(topic) {
  return notices.get(topic)?.text ?? '';
}

let fading = 0;

/**
 * Shows a message for a few seconds.
 * @param {string} text
 * @param {'news' | 'caution'} [tone]
 */
export function toast(text, tone = 'news') {
  clearTimeout(fading);
  notice('toast', '');
  notice('toast', text, tone);
  fading = setTimeout(() => notice('toast', ''), 4000);
}
