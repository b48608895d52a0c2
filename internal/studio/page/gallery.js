// The gallery of built-ins, with the ways to open one's own.

import { call } from './connection.js';
import { find, icon, make, rebuild, write } from './dom.js';
import { choose, chosen, shown } from './state.js';
import { isSubject, leaveGallery, openText } from './uploads.js';

const dialog = find('gallery', 'dialog');

/**
 * @param {string} subject
 * @param {Record<string, string>} attributes
 * @param {...(Node | string)} content
 */
function option(subject, attributes, ...content) {
  const button = make('button', { ...attributes, 'data-subject': subject }, ...content);
  button.onclick = () => {
    leaveGallery();
    if (subject !== chosen().subject) choose(subject);
  };
  return button;
}

function fill() {
  const { builtIns, files, maxUpload } = shown.catalogue;
  rebuild(find('built-ins'), builtIns, () => builtIns.map(({ name, summary }) => option(name, { class: 'tile' },
    make('img', { src: `thumbnails/${name}`, alt: '' }), make('strong', {}, name), make('span', { class: 'help' }, summary))));
  const own = files.filter(isSubject);
  rebuild(find('own-files'), own, () => own.map((name) => option(name, {}, icon('file'), make('span', {}, name))));
  write(find('upload-limit'), `Up to ${maxUpload / 2 ** 20} MB at a time.`);
  for (const button of dialog.querySelectorAll('button')) {
    if (button.dataset.subject) button.ariaCurrent = String((button.autofocus = button.dataset.subject === chosen().subject));
  }
}

export function openGallery() {
  fill();
  dialog.showModal();
  call('catalogue').then(async (response) => { // another tab may have added files
    shown.catalogue = await response.json();
    fill();
  }, () => {});
}

export function startGallery() {
  const pasted = find('pasted', 'textarea');
  find('choose', 'button').onclick = openGallery;
  find('open-files', 'button').onclick = () => find('file-input', 'input').click();
  find('open-folder', 'button').onclick = () => find('folder-input', 'input').click();
  find('open-pasted', 'button').onclick = () => (pasted.value.trim() ? openText(pasted.value) : pasted.focus());
}
