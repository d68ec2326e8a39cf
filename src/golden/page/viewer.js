'use strict';

/** Decodes a picture's colour layer and, if it has one, its alpha layer. */
async function decodePicture(layers) {
  const [color, alpha] = await Promise.all(layers.map(async (base64) => {
    const image = new Image();
    await new Promise((resolve, reject) => {
      Object.assign(image, {onload: resolve, onerror: reject, src: `data:image/png;base64,${base64}`});
    });
    const {width, height} = image;
    const context = Object.assign(document.createElement('canvas'), {width, height}).getContext('2d');
    context.drawImage(image, 0, 0);
    return {context, pixels: context.getImageData(0, 0, width, height)};
  }));
  const {width, height, data} = color.pixels;
  if (alpha) {
    for (let i = 0; i < data.length; i += 4) data[i + 3] = alpha.pixels.data[i];
    color.context.putImageData(color.pixels, 0, 0);
  }
  const at = (x, y) => x >= 0 && y >= 0 && x < width && y < height ?
      [...data.subarray(4 * (y * width + x), 4 * (y * width + x + 1))] : null;
  return {canvas: color.context.canvas, width, height, data, at};
}

/** Draws expected, actual and difference on one canvas, with one zoom and centre for all. */
class Viewer {
  static GAP = 8;
  static LABEL_HEIGHT = 20;
  static MOST_ZOOM = 128;
  static ZOOM_WITH_VALUES = 44;

  pictures = {};
  box = null;
  mode = 'side';
  /** Null fits the picture to its pane. */
  chosenZoom = null;
  centre = {x: 0, y: 0};
  cursor = null;
  swipe = 0.5;
  blinkRole = 'expected';
  blinkTimer = 0;

  constructor(canvas, onChange) {
    Object.assign(this, {canvas, onChange, context: canvas.getContext('2d')});
    new ResizeObserver(() => this.draw()).observe(canvas);
    canvas.addEventListener('pointerdown', (event) => this.press(event));
    canvas.addEventListener('pointermove', (event) => this.move(event));
    canvas.addEventListener('wheel', (event) => {
      event.preventDefault();
      this.zoomBy(Math.exp(-Math.max(-100, Math.min(100, event.deltaY)) / 300), this.place(event));
    }, {passive: false});
  }

  show(pictures, box) {
    Object.assign(this, {pictures, box, cursor: null});
    this.fit();
  }

  get size() {
    const all = Object.values(this.pictures);
    return {width: Math.max(1, ...all.map((p) => p.width)), height: Math.max(1, ...all.map((p) => p.height))};
  }

  get comparable() { return Boolean(this.pictures.difference); }
  get shownMode() { return this.comparable ? this.mode : 'side'; }

  /** Side by side, the number of columns is the one that shows the pictures largest. */
  get panes() {
    const roles = {
      side: Object.keys(this.pictures), swipe: ['actual'], blink: [this.blinkRole], difference: ['difference'],
    }[this.shownMode];
    const {GAP, LABEL_HEIGHT} = Viewer;
    const layouts = roles.map((_, i) => {
      const columns = i + 1;
      const width = (this.canvas.clientWidth + GAP) / columns - GAP;
      const height = (this.canvas.clientHeight + GAP) / Math.ceil(roles.length / columns) - GAP - LABEL_HEIGHT;
      return {columns, width, height, fit: Math.min(width / this.size.width, height / this.size.height)};
    });
    const best = layouts.sort((a, b) => b.fit - a.fit)[0];
    return roles.map((role, i) => ({
      ...best, role, left: i % best.columns * (best.width + GAP),
      top: Math.floor(i / best.columns) * (best.height + GAP + LABEL_HEIGHT) + LABEL_HEIGHT,
    }));
  }

  get zoom() { return this.chosenZoom ?? Math.min(this.panes[0]?.fit ?? 1, Viewer.MOST_ZOOM); }

  /** Where the picture's top left corner is on the canvas. */
  origin(pane) {
    return {
      x: Math.round(pane.left + pane.width / 2 - this.centre.x * this.zoom),
      y: Math.round(pane.top + pane.height / 2 - this.centre.y * this.zoom),
    };
  }

  /** The point of the picture that is under the pointer. */
  place({clientX, clientY}) {
    const bounds = this.canvas.getBoundingClientRect();
    const [x, y] = [clientX - bounds.left, clientY - bounds.top];
    const origin = this.origin(this.panes.findLast((p) => x >= p.left && y >= p.top) ?? this.panes[0]);
    return {x: (x - origin.x) / this.zoom, y: (y - origin.y) / this.zoom, share: x / bounds.width};
  }

  press(event) {
    const nearHandle = Math.abs(this.place(event).share - this.swipe) * this.canvas.clientWidth < 24;
    this.swiping = this.shownMode === 'swipe' && (nearHandle || this.chosenZoom === null);
    this.move(event);
  }

  move(event) {
    if (this.panes.length === 0) return;
    const {x, y, share} = this.place(event);
    if (event.buttons && this.swiping) {
      this.swipe = share;
    } else if (event.buttons && this.chosenZoom !== null) {
      this.centre.x -= event.movementX / this.zoom;
      this.centre.y -= event.movementY / this.zoom;
    }
    this.cursor = {x: Math.floor(x), y: Math.floor(y)};
    this.draw();
  }

  setMode(mode) {
    this.mode = mode;
    clearInterval(this.blinkTimer);
    if (mode === 'blink') this.blinkTimer = setInterval(() => this.flip(), 500);
    this.draw();
  }

  flip() {
    this.blinkRole = this.blinkRole === 'expected' ? 'actual' : 'expected';
    this.draw();
  }

  flipByHand() {
    this.mode = 'blink';
    clearInterval(this.blinkTimer);
    this.flip();
  }

  swipeBy(step) {
    this.swipe = Math.max(0, Math.min(1, this.swipe + step));
    this.setMode('swipe');
  }

  fit() {
    this.chosenZoom = null;
    this.centre = {x: this.size.width / 2, y: this.size.height / 2};
    this.draw();
  }

  zoomBy(factor, fixed = this.centre) {
    const before = this.zoom;
    this.chosenZoom = Math.max(1 / 32, Math.min(Viewer.MOST_ZOOM, before * factor));
    const kept = before / this.chosenZoom;
    this.centre = {
      x: fixed.x + (this.centre.x - fixed.x) * kept, y: fixed.y + (this.centre.y - fixed.y) * kept,
    };
    this.draw();
  }

  goTo(x, y) {
    this.cursor = {x, y};
    if (this.chosenZoom !== null) this.centre = {x: x + 0.5, y: y + 0.5};
    this.draw();
  }

  stepCursor(dx, dy) {
    const from = this.cursor ?? {x: Math.floor(this.centre.x), y: Math.floor(this.centre.y)};
    this.goTo(from.x + dx, from.y + dy);
  }

  goToLargestDifference() {
    if (!this.box) return;
    const {expected, actual} = this.pictures;
    let largest = {gap: 0, pixel: 0};
    for (let i = 0; i < actual.data.length; ++i) {
      const gap = Math.abs(actual.data[i] - expected.data[i]);
      if (gap > largest.gap) largest = {gap, pixel: i >> 2};
    }
    this.chosenZoom = 56;
    this.goTo(largest.pixel % actual.width, Math.floor(largest.pixel / actual.width));
  }

  draw() {
    const {canvas, context} = this;
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
    context.scale(devicePixelRatio, devicePixelRatio);
    context.imageSmoothingEnabled = this.zoom * devicePixelRatio < 1;
    for (const pane of this.panes) {
      if (this.shownMode !== 'swipe') {
        this.drawPane(pane, pane.role, 0, 1);
        continue;
      }
      this.drawPane(pane, 'expected', 0, this.swipe);
      this.drawPane(pane, 'actual', this.swipe, 1);
      context.fillStyle = '#fff';
      context.fillRect(pane.width * this.swipe - 1, pane.top, 2, pane.height);
      context.fillRect(pane.width * this.swipe - 5, pane.height / 2 - 18, 10, 36);
    }
    this.onChange();
  }

  /** Draws the part of a pane between two shares of its width. */
  drawPane(pane, role, from, to) {
    const {context, zoom, box, cursor} = this;
    const picture = this.pictures[role];
    const left = pane.left + pane.width * from;
    const {x, y} = this.origin(pane);
    const outline = (color, column, row, columns, rows, margin) => {
      context.strokeStyle = color;
      context.strokeRect(x + column * zoom - margin, y + row * zoom - margin,
                         columns * zoom + 2 * margin, rows * zoom + 2 * margin);
    };
    context.save();
    context.beginPath();
    context.rect(left, pane.top, pane.width * (to - from), pane.height);
    context.clip();
    context.fillStyle = '#0b0c0e';
    context.fill();
    context.drawImage(picture.canvas, x, y, picture.width * zoom, picture.height * zoom);
    if (zoom >= Viewer.ZOOM_WITH_VALUES) this.drawValues(pane, role);
    if (box && role === 'difference') {
      outline('#79b8ff', box.left, box.top, box.right - box.left + 1, box.bottom - box.top + 1, 3.5);
    }
    if (cursor && zoom >= 4) outline('#fff', cursor.x, cursor.y, 1, 1, 0.5);
    context.restore();

    context.font = '13px system-ui, sans-serif';
    context.fillStyle = '#9aa3b1';
    const onRight = this.shownMode === 'swipe' && role === 'actual';
    context.fillText(role, pane.left + (onRight ? pane.width - context.measureText(role).width : 0), pane.top - 6);
  }

  drawValues(pane, role) {
    const {context, zoom} = this;
    const origin = this.origin(pane);
    context.font = '11px ui-monospace, monospace';
    for (let y = Math.floor((pane.top - origin.y) / zoom); origin.y + y * zoom < pane.top + pane.height; ++y) {
      for (let x = Math.floor((pane.left - origin.x) / zoom); origin.x + x * zoom < pane.left + pane.width; ++x) {
        const color = this.pictures[role].at(x, y);
        const values = role === 'difference' ? this.changeAt(x, y) : color;
        if (!color || !values) continue;
        const light = (color[0] + 2 * color[1] + color[2]) * color[3] > 500 * 255;
        context.fillStyle = light ? '#000' : '#fff';
        values.slice(0, zoom < 56 ? 3 : 4).forEach((value, channel) => context.fillText(
            `${'RGBA'[channel]} ${value}`, origin.x + x * zoom + 5, origin.y + y * zoom + 14 + 12 * channel));
      }
    }
  }

  /** Actual minus expected, as signed text. Null where they are equal, or one is absent. */
  changeAt(x, y) {
    const [before, after] = [this.pictures.expected?.at(x, y), this.pictures.actual?.at(x, y)];
    if (!before || !after || before.every((value, i) => value === after[i])) return null;
    return after.map((value, i) => `${value > before[i] ? '+' : ''}${value - before[i]}`);
  }

  /** The values under the cursor. */
  get readout() {
    if (!this.cursor) return '';
    const {x, y} = this.cursor;
    const parts = [
      ['expected', this.pictures.expected?.at(x, y)],
      ['actual', this.pictures.actual?.at(x, y)],
      ['change', this.changeAt(x, y)],
    ].filter(([, values]) => values).map(([label, values]) => `${label} ${values.join(' ')}`);
    return parts.length > 0 ? [`(${x}, ${y})`, ...parts].join('    ') : '';
  }
}
