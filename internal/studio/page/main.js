// Starts the page.

import { startAddress } from './address.js';
import { startCamera } from './camera.js';
import { startCommand } from './command.js';
import { call, startConnection } from './connection.js';
import { reason } from './dom.js';
import { startDownload } from './download.js';
import { startFigures } from './figures.js';
import { openGallery, startGallery } from './gallery.js';
import { startGame } from './game.js';
import { startGestures } from './gestures.js';
import { startKeys } from './keys.js';
import { notice } from './notices.js';
import { startPanel } from './panel.js';
import { startPicture } from './picture.js';
import { startSides } from './sides.js';
import { startSound } from './sound.js';
import { shown } from './state.js';
import { startTheme } from './theme.js';
import { startTimeline } from './timeline.js';
import { startUploads } from './uploads.js';

function startDialogs() {
  for (const dialog of document.querySelectorAll('dialog')) {
    dialog.setAttribute('closedby', 'any');
    dialog.querySelector('[data-close]')?.addEventListener('click', () => dialog.close());
  }
}

startTheme();
try {
  shown.catalogue = await (await call('catalogue')).json();
  const browse = shown.catalogue.browse && !location.hash;
  for (const start of [
    startDialogs, startPicture, startCamera, startGestures, startKeys, startPanel, startFigures, startTimeline, startSound,
    startGame, startSides, startGallery, startUploads, startCommand, startDownload, startConnection, startAddress,
  ]) start();
  if (browse) openGallery();
} catch (error) {
  notice('start', `${reason(error)} Reload the page to try again.`, 'fault');
  throw error;
}
