'use strict';

const byId = (id) => document.getElementById(id);
const results = JSON.parse(byId('results').textContent);
const pictureFiles = JSON.parse(byId('pictures').textContent).values();

/** Text from the results only ever becomes text. */
function element(tag, textContent, className = '') {
  return Object.assign(document.createElement(tag), {textContent, className});
}

function toneOf(status) {
  if (status === 'match') return 'good';
  return ['updated', 'added', 'removed'].includes(status) ? 'new' : 'bad';
}

/** One for each picture and for each probe that could not run, with the failures first. */
const entries = results.probes.flatMap((probe) => [
  ...(probe.error ? [{name: probe.name, status: 'error', findings: [probe.error], log: probe.log, files: {}}] : []),
  ...probe.pictures.map((picture) => ({
    ...picture,
    findings: [...picture.notes, ...picture.objections],
    files: pictureFiles.next().value,
    acceptable: Boolean(results.acceptCommand && picture.actual) && picture.objections.length === 0 &&
        toneOf(picture.status) === 'bad',
  })),
]);
const rankOf = (entry) => ['bad', 'new', 'good'].indexOf(toneOf(entry.status)) - (entry.findings.length ? 0.5 : 0);
entries.sort((a, b) => rankOf(a) - rankOf(b));

let current = null;
const viewer = new Viewer(byId('canvas'), showViewerState);

function showViewerState() {
  byId('readout').textContent = viewer.readout;
  byId('zoom').textContent = `${Math.round(viewer.zoom * 100)}%`;
  for (const button of document.querySelectorAll('[data-mode]')) {
    button.setAttribute('aria-pressed', button.dataset.mode === viewer.shownMode);
    button.disabled = !viewer.comparable && button.dataset.mode !== 'side';
  }
}

function showChoices() {
  const shellWord = (word) => /^[\w+./:,@-]+$/.test(word) ? word : `'${word.replaceAll('\'', '\'\\\'\'')}'`;
  const accepted = entries.filter((entry) => entry.accepted).map((entry) => shellWord(entry.name));
  const commands = accepted.length > 0 ? [[results.acceptCommand, ...accepted].join(' ')] : results.commands;
  byId('commands').replaceChildren(...commands.map((command) => element('code', command)));
  byId('accept').hidden = !current?.acceptable;
  byId('accept').setAttribute('aria-pressed', Boolean(current?.accepted));
  for (const entry of entries) {
    entry.button.setAttribute('aria-current', entry === current);
    entry.button.replaceChildren(
        element('span', entry.name),
        entry.accepted ? element('span', 'to accept', 'new') : element('span', entry.status, toneOf(entry.status)));
  }
}

async function select(entry) {
  if (!entry) return;
  current = entry;
  history.replaceState(null, '', `#${encodeURIComponent(entry.name)}`);
  entry.button.scrollIntoView({block: 'nearest'});
  byId('name').textContent = entry.name;
  Object.assign(byId('status'), {textContent: entry.status, className: toneOf(entry.status)});
  const same = entry.status === 'match' ? ['Every pixel is the same as the golden\'s.'] : [];
  byId('findings').replaceChildren(...[...same, ...entry.findings].map((line) => element('li', line)));
  byId('log').textContent = entry.log ?? '';
  byId('comparison').hidden = Object.keys(entry.files).length === 0;
  showChoices();

  const pictures = await Promise.all(
      Object.entries(entry.files).map(async ([role, layers]) => [role, await decodePicture(layers)]));
  if (entry !== current) return;
  viewer.show(Object.fromEntries(pictures), entry.difference?.pixels ? entry.difference.box : null);
  document.body.dataset.shown = entry.name;
}

function step(count) {
  const visible = entries.filter((entry) => !entry.button.hidden);
  select(visible[visible.indexOf(current) + count] ?? (visible.includes(current) ? null : visible[0]));
}

function toggleAccepted() {
  if (current?.acceptable) current.accepted = !current.accepted;
  showChoices();
}

const actions = {
  'j': () => step(1),
  'k': () => step(-1),
  'ArrowDown': () => step(1),
  'ArrowUp': () => step(-1),
  'ArrowLeft': () => viewer.swipeBy(-0.05),
  'ArrowRight': () => viewer.swipeBy(0.05),
  'Shift+ArrowLeft': () => viewer.stepCursor(-1, 0),
  'Shift+ArrowRight': () => viewer.stepCursor(1, 0),
  'Shift+ArrowUp': () => viewer.stepCursor(0, -1),
  'Shift+ArrowDown': () => viewer.stepCursor(0, 1),
  '1': () => viewer.setMode('side'),
  '2': () => viewer.setMode('swipe'),
  '3': () => viewer.setMode('blink'),
  '4': () => viewer.setMode('difference'),
  ' ': () => viewer.flipByHand(),
  '+': () => viewer.zoomBy(2),
  '=': () => viewer.zoomBy(2),
  '-': () => viewer.zoomBy(0.5),
  '0': () => viewer.fit(),
  'z': () => viewer.goToLargestDifference(),
  'a': toggleAccepted,
  '/': () => byId('filter').focus(),
};

document.addEventListener('keydown', (event) => {
  if (event.target === byId('filter')) {
    if (event.key === 'Enter') select(entries.find((entry) => !entry.button.hidden));
    if (event.key === 'Enter' || event.key === 'Escape') event.target.blur();
    return;
  }
  const action = (event.shiftKey && actions[`Shift+${event.key}`]) || actions[event.key];
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
});
byId('filter').addEventListener('input', ({target}) => {
  for (const {name, status, button} of entries) {
    button.hidden = !`${name} ${status}`.toLowerCase().includes(target.value.toLowerCase());
  }
});
for (const button of document.querySelectorAll('[data-key]')) button.onclick = actions[button.dataset.key];
for (const entry of entries) {
  entry.button = Object.assign(element('button', ''), {title: entry.name, onclick: () => select(entry)});
  byId('list').append(entry.button);
}

document.title = `${results.title}: ${results.tally}`;
const {index, count} = results.shard;
byId('title').textContent = results.title + (count > 1 ? `, shard ${index}/${count}` : '');
Object.assign(byId('tally'), {textContent: results.tally, className: results.exitStatus ? 'bad' : 'good'});
byId('drivers').textContent = [...new Set(results.probes.map((probe) => probe.driver))].filter(Boolean).join('; ');
byId('problems').replaceChildren(...results.problems.map((problem) => element('li', problem.message)));
byId('comparison').hidden = true;
select(entries.find((entry) => `#${encodeURIComponent(entry.name)}` === location.hash) ?? entries[0]);
