// Builds the controls from their declarations, and puts each mistake beside its own.

import { revise } from './address.js';
import { control } from './control.js';
import { find, icon, make, rebuild, write } from './dom.js';
import { reported } from './figures.js';
import { notice, toast } from './notices.js';
import { assign, chosen, commit, on, refresh, shown, shownSide, state } from './state.js';
import { withRemedy } from './uploads.js';

/** @import {Declaration, Group, Side} from './types.js' */
/** @typedef {ReturnType<typeof control>} Control */

const tabs = [find('tab-subject', 'button'), find('tab-view', 'button')];
const panes = [find('subject-pane'), find('view-pane')];
const body = find('panel-body');
const resetAll = find('reset-all', 'button');

/** @type {Map<string, Control>[]} of the subject and of the view, by name */
const controls = [new Map(), new Map()];
let tab = 0;

/** The subject whose controls are in the panel. */
let listed = '';

/** The parameter that was changed last, and what has been reset for its sake. */
let touched = touch('');

/** @param {string} name */
function touch(name) {
  return { subject: chosen().subject, name, dropped: /** @type {string[]} */ ([]) };
}

/** @param {boolean} ofView */
function argsOf(ofView) {
  return ofView ? state.view : chosen().params;
}

/**
 * @param {string} name
 * @param {boolean} ofView
 */
function automatic(name, ofView) {
  const frame = shown.frame;
  /** @type {Record<string, unknown>} */
  const inPicture = { ...frame?.camera, time: frame?.duration ? frame.time : undefined, seconds: frame?.duration || undefined };
  const value = ofView ? inPicture[name] : name === 'move' ? shownSide()?.game?.move : reported(name);
  return value === undefined ? undefined : [value].flat().map(Number);
}

/**
 * @param {Declaration} declared
 * @param {boolean} ofView
 */
function bind(declared, ofView) {
  const { name } = declared;
  return control({
    declared,
    id: `${ofView ? 'view' : 'param'}-${name}`,
    given: () => argsOf(ofView)[name],
    automatic: () => automatic(name, ofView),
    set(text) {
      if (!ofView && (touched.name !== name || touched.subject !== chosen().subject)) touched = touch(name);
      if (declared.kind === 'subject') { // the old one's parameters mean nothing to the new
        for (const key of Object.keys(chosen().params)) if (key.startsWith(`${name}.`)) delete chosen().params[key];
      }
      for (const outdated of declared.resets ?? []) delete chosen().params[outdated];
      assign(argsOf(ofView), { [name]: text });
    },
  });
}

/**
 * @param {HTMLElement} place
 * @param {Group[]} groups
 * @param {boolean} ofView
 */
function build(place, groups, ofView) {
  const built = controls[Number(ofView)];
  const focus = document.activeElement?.id;
  rebuild(place, groups.map((group) => [group.title, group.controls.map((c) => [c.name, c.kind, c.help])]), () => {
    built.clear();
    return groups.map((group) => make('details', { class: 'group', open: '' },
      make('summary', {}, group.title, icon('down')),
      ...group.controls.map((declared) => {
        const made = bind(declared, ofView);
        built.set(declared.name, made);
        return made.element;
      }),
    ));
  });
  for (const declared of groups.flatMap((group) => group.controls)) built.get(declared.name)?.redeclare(declared);
  if (focus && document.activeElement === document.body) document.getElementById(focus)?.focus({ preventScroll: true });
}

/** Returns the mistakes that have a control in the open tab, by its name, and shows the rest over the picture. */
function placeMistakes() {
  /** @type {Map<string, string>} */
  const placed = new Map();
  /** @type {Set<string>} */
  const others = new Set();
  const settling = (/** @type {Side} */ side) => side === shownSide() && rivalsOfTouched().length > 0;
  shown.frame?.sides.forEach((side, i) => {
    if (settling(side)) return;
    for (const { name, view, message } of side.problems) {
      // A mistake that names no parameter goes beside the one that was changed last.
      const beside = name || (touched.subject === side.subject && touched.name in chosen().params ? touched.name : '');
      if (Number(view) === tab && (view || i === state.side) && controls[tab].has(beside)) placed.set(beside, message);
      else others.add(message);
    }
  });
  notice('mistakes', [...others].join('\n'), 'fault');
  notice('warnings', [...new Set(shown.frame?.sides.flatMap((side) => (settling(side) ? [] : side.warnings)))].map(withRemedy).join('\n'), 'caution');
  return placed;
}

function update() {
  const { subject } = chosen();
  write(find('subject-name'), subject);
  document.title = `${subject} · yunzi studio`;
  tabs.forEach((button, i) => {
    button.ariaSelected = String(i === tab);
    button.tabIndex = i === tab ? 0 : -1;
    panes[i].hidden = i !== tab;
  });
  resetAll.disabled = Object.keys(argsOf(tab === 1)).length === 0;
  const side = shown.panel?.sides[state.side];
  if (side) {
    if (side.subject !== listed && tab === 0) body.scrollTo(0, 0);
    listed = side.subject;
    write(find('summary'), side.summary);
    build(find('subject-controls'), side.groups, false);
  }
  if (shown.panel) build(panes[1], shown.panel.view, true);
  const mistakes = placeMistakes();
  for (const [name, each] of controls[tab]) each.update(mistakes.get(name) ?? '');
}

/** The sides' subjects, and the change that chose them. */
let asked = { subjects: '', seq: 0 };

function noteSubjects() {
  const subjects = JSON.stringify(state.sides.map((side) => side.subject));
  if (subjects !== asked.subjects) asked = { subjects, seq: shown.seq };
}

/** If a subject would not open, goes back to the one in the picture, so that the controls are its own. */
function fallBack() {
  if (!shown.frame || shown.frame.seq < asked.seq) return;
  shown.frame.sides.forEach((side, i) => {
    if (!side.subject || i >= state.sides.length || side.subject === state.sides[i].subject) return;
    notice('opening', side.problems.filter((problem) => !problem.view).map((problem) => withRemedy(problem.message)).join('\n'), 'fault');
    revise(() => (state.sides[i] = { subject: side.subject, params: { ...side.params } }));
  });
}

/** Returns the parameters that the picture says cannot go with the one that was changed last. */
function rivalsOfTouched() {
  if (touched.subject !== chosen().subject || !(touched.name in chosen().params)) return [];
  const pairs = shownSide()?.rivals.filter((pair) => pair.includes(touched.name)) ?? [];
  return pairs.flat().filter((name) => name !== touched.name);
}

function dropRivals() {
  const { params } = chosen();
  const losers = rivalsOfTouched().filter((name) => name in params);
  if (losers.length === 0) return;
  revise(() => losers.forEach((name) => delete params[name]));
  touched.dropped.push(...losers);
  const [names, several] = [touched.dropped.map((name) => `“${name}”`).join(' and '), touched.dropped.length > 1];
  toast(`${names} ${several ? 'are reset, since they' : 'is reset, since it'} cannot go with “${touched.name}”.`);
}

/** @param {number} chosenTab */
function show(chosenTab) {
  tab = chosenTab;
  tabs[tab].focus();
  body.scrollTo(0, 0);
  refresh();
}

export function startPanel() {
  tabs.forEach((button, i) => {
    button.onclick = () => show(i);
    button.onkeydown = (event) => {
      if (event.key === 'ArrowLeft' || event.key === 'ArrowRight') show(1 - i);
    };
  });
  resetAll.onclick = () => {
    const args = argsOf(tab === 1);
    assign(args, Object.fromEntries(Object.keys(args).map((name) => [name, ''])));
    commit();
    tabs[tab].focus();
  };
  on('change', noteSubjects);
  on('frame', fallBack);
  on('frame', dropRivals);
  addEventListener('popstate', () => (touched = touch('')));
  on('commit', () => notice('opening', ''));
  on('refresh', update);
}
