// Uses the report as a reader would, and appends what it saw for the test to compare.
(async () => {
  const seen = [];
  const text = (id) => document.getElementById(id).textContent;
  const wait = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
  const press = (key, shiftKey = false) =>
      document.body.dispatchEvent(new KeyboardEvent('keydown', {key, shiftKey, bubbles: true}));
  const shown = async () => {
    while (document.body.dataset.shown !== text('name')) await wait(10);
    return text('name');
  };

  // Each pane is labelled, so the labels of the last drawing say what is on the canvas.
  const canvas = document.getElementById('canvas');
  const context = canvas.getContext('2d');
  let labels = [];
  const {scale, fillText} = CanvasRenderingContext2D.prototype;
  context.scale = (...args) => {
    labels = [];
    scale.apply(context, args);
  };
  context.fillText = (label, ...rest) => {
    if (/^[a-z]+$/.test(label)) labels.push(label);
    fillText.call(context, label, ...rest);
  };

  try {
    await shown();
    seen.push(`list: ${[...document.querySelectorAll('#list span:last-child')].map((e) => e.textContent).join(' ')}`);
    seen.push(`injected elements: ${document.querySelectorAll('img, b').length}`);
    press('j');
    seen.push(`after j: ${await shown()}`, `panes: ${labels.join(' ')}`);
    press('z');
    seen.push(`largest: ${text('readout')}`);
    press('ArrowLeft', true);
    seen.push(`one left: ${text('readout')}`);
    press('z');
    press('4');
    const corner = context.getImageData(canvas.width / 2 + 24, canvas.height / 2 + 34, 1, 1).data;
    seen.push(`difference at the centre: ${corner.slice(0, 3)}`);
    const {left, top, width, height} = canvas.getBoundingClientRect();
    canvas.dispatchEvent(
        new PointerEvent('pointermove', {clientX: left + width / 2 + 2 * 56, clientY: top + height / 2 + 66}));
    seen.push(`pointer: ${text('readout').slice(0, 6)}`);
    const zoom = text('zoom');
    press('+');
    seen.push(`zoom: ${zoom} ${text('zoom')}`);
    press('ArrowLeft');
    seen.push(`swipe: ${labels.join('|')} at ${viewer.swipe}`);
    press('3');
    const blinks = [labels[0]];
    await wait(600);
    blinks.push(labels[0]);
    press(' ');
    await wait(600);
    seen.push(`blink: ${blinks.join(' ')} ${labels[0]}`);
    press('a');
    seen.push(`marked: ${text('commands')}`);
    press('ArrowDown');
    seen.push(`after ArrowDown: ${await shown()}, with ${labels}`);
    const filter = Object.assign(document.getElementById('filter'), {value: 'FINE'});
    filter.dispatchEvent(new Event('input'));
    press('j');
    seen.push(`filtered: ${await shown()}`);
  } catch (error) {
    seen.push(error.stack);
  }
  document.body.append(
      Object.assign(document.createElement('pre'), {id: 'observed', textContent: `\n${seen.join('\n')}\n`}));
})();
