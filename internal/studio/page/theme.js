// Light or dark: the system's choice, until the user makes one.

import { find } from './dom.js';

export function startTheme() {
  const [root, button] = [document.documentElement, find('theme', 'button')];
  const system = matchMedia('(prefers-color-scheme: dark)');
  const isDark = () => (root.dataset.theme ? root.dataset.theme === 'dark' : system.matches);
  const update = () => (button.ariaPressed = String(isDark()));
  button.onclick = () => {
    root.dataset.theme = isDark() ? 'light' : 'dark';
    update();
    localStorage.setItem('theme', root.dataset.theme);
  };
  system.onchange = update;
  try {
    root.dataset.theme = localStorage.getItem('theme') ?? '';
  } catch {
    // A browser that keeps nothing for sites follows the system.
  }
  update();
}
