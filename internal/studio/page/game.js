// Steps through a game, and tries moves. The server says which parameters lead where.

import { answers, send } from './connection.js';
import { find, make, rebuild, slide, write } from './dom.js';
import { commitSoon } from './gestures.js';
import { toast } from './notices.js';
import { assign, commit, on, shown, shownSide, state } from './state.js';

/** @import {Args, Game} from './types.js' */

const card = find('game');
const slider = find('game-slider', 'input');
const buttons = [...card.querySelectorAll('button')];

/** The change after which the last position was asked for. A step from it must wait for its frame. */
let moved = 0;

/** @type {string[]} */
const waiting = [];

/**
 * @param {number} side
 * @param {Args} args
 */
function go(side, args) {
  state.playing = false;
  delete state.view.time;
  assign(state.sides[side].params, args);
  moved = shown.seq;
}

/**
 * Takes a step, or queues it until the position before it is known.
 * @param {string} to first, previous, next, last, pass, or the number of a variation
 */
export function step(to) {
  waiting.push(to);
  takeSteps();
}

function takeSteps() {
  while (waiting.length > 0 && (shown.frame?.seq ?? 0) >= moved) {
    const [to, game] = [waiting.shift() ?? '', shownSide()?.game];
    const args = game?.steps[to] ?? game?.branches[Number(to) - 1]?.args;
    if (args) {
      go(state.side, args);
      commitSoon();
    }
  }
}

/** @param {{side: number, x: number, y: number}} click */
export function tryMove(click) {
  if (shown.frame?.sides[click.side]?.game) send({ try: click });
}

/** @param {Game} game */
function branchButtons(game) {
  return game.branches.map((branch, i) => {
    const label = `${game.branches.length > 1 ? `Variation ${i + 1}` : 'Next'}: ${branch.colour === 'empty' ? '' : branch.colour} ${branch.name}`;
    const button = make('button', { 'aria-label': label, title: label, 'aria-current': branch.current && game.branches.length > 1 });
    if (branch.colour !== 'empty') button.append(make('span', { class: `stone ${branch.colour}` }));
    button.append(branch.name);
    if (game.branches.length > 1 && i < 9) button.append(make('kbd', {}, String(i + 1)));
    button.onclick = () => {
      buttons[2].focus({ preventScroll: true }); // this button is about to go
      step(String(i + 1));
    };
    return button;
  });
}

function update() {
  const game = shownSide()?.game;
  card.hidden = !game;
  find('picture').classList.toggle('board', Boolean(game));
  if (!game) return;
  const place = game.move ? `Move ${game.move} of ${game.moves}` : 'Start';
  write(find('game-move'), [game.games > 1 && `Game ${game.number}`, place, game.played, game.tried && 'tried'].filter(Boolean).join(' · '));
  write(find('game-turn'), `${game.turn === 'white' ? 'White' : 'Black'} to play`);
  write(find('game-comment'), game.comment.trim());
  slider.max = String(game.moves);
  slide(slider, (shown.frame?.seq ?? 0) < moved ? slider.valueAsNumber : game.move);
  for (const button of buttons) button.ariaDisabled = String(!game.steps[button.dataset.step ?? '']);
  rebuild(find('game-branches'), game.branches, () => branchButtons(game));
}

export function startGame() {
  for (const button of buttons) button.onclick = () => step(button.dataset.step ?? '');
  slider.oninput = () => {
    const side = shownSide();
    const recorded = (side?.game?.moves ?? 0) - (side?.params.try?.split(/[\s,]+/).length ?? 0);
    const move = String(Math.max(0, Math.min(slider.valueAsNumber, recorded)));
    go(state.side, { move, node: '', try: '', from: '' });
  };
  slider.onchange = commit;
  answers.tried = ({ side, args, refusal }) => {
    if (refusal) toast(refusal[0].toUpperCase() + refusal.slice(1), 'caution');
    if (!args || side >= state.sides.length) return;
    go(side, args);
    commit();
  };
  on('frame', takeSteps);
  on('refresh', update);
}
