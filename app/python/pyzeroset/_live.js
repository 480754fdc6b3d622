// The browser's half of the live view. It gathers gestures while the kernel draws, so requests never queue up.

const restMilliseconds = 250;
const zoomPerPixel = 0.0015;

function element(tag, parent, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

const noGestures = () => ({ turn: [0, 0], pan: [0, 0], zoom: 1, anchor: [0, 0], values: {}, moving: false });

class Sliders {
  constructor(parent, onChange) {
    this.box = element("div", parent, { className: "zeroset-sliders" });
    this.box.dataset.lmSuppressShortcuts = true; // Or JupyterLab takes Enter for itself.
    this.onChange = onChange;
    this.rows = new Map();
  }

  add(name) {
    const label = element("label", this.box);
    element("span", label, { textContent: name });
    const track = element("input", label, { type: "range" });
    const field = element("input", label, { type: "text", ariaLabel: name });
    track.oninput = () => this.onChange(name, (field.value = track.value));
    field.onchange = () => this.onChange(name, field.value);
    this.rows.set(name, { track, field });
  }

  // The kernel's values lag behind a control that is in use, so they count only once the view is at rest.
  show(sliders, atRest) {
    for (const { name, text, value, min, max, integer } of sliders) {
      const isNew = !this.rows.has(name);
      if (isNew) this.add(name);
      if (!isNew && !atRest) continue;
      const { track, field } = this.rows.get(name);
      const step = integer ? 1 : 10 ** Math.floor(Math.log10((max - min) / 200));
      Object.assign(track, { min, max, step, value });
      field.value = text;
    }
  }
}

class View {
  constructor(model, parent) {
    this.model = model;
    this.id = Math.random(); // One model may have several views.
    this.gestures = noGestures();
    this.waiting = false;
    this.wanted = false;
    this.box = element("div", parent, { className: "zeroset-live" });
    this.hider = element("style", this.box);
    this.canvas = element("canvas", this.box, { width: 0, height: 0, tabIndex: 0 });
    this.sliders = new Sliders(this.box, (name, text) => this.move((gestures) => (gestures.values[name] = text)));
    this.message = element("div", this.box, { className: "zeroset-message" });
    this.listen();
  }

  listen() {
    const { canvas } = this;
    let last;
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      last = this.pixelOf(event);
    };
    canvas.onpointermove = (event) => {
      if (!canvas.hasPointerCapture(event.pointerId)) return;
      const now = this.pixelOf(event);
      const kind = event.shiftKey || event.buttons & 4 ? "pan" : "turn";
      this.move((gestures) => (gestures[kind] = gestures[kind].map((sum, axis) => sum + now[axis] - last[axis])));
      last = now;
    };
    // Until it has been clicked, the wheel scrolls the notebook past it.
    const zoom = (event) => {
      if (!canvas.matches(":focus")) return;
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      this.move((gestures) => {
        gestures.zoom *= Math.exp(-zoomPerPixel * pixels);
        gestures.anchor = this.pixelOf(event);
      });
    };
    canvas.addEventListener("wheel", zoom, { passive: false });
  }

  pixelOf(event) {
    const bounds = this.canvas.getBoundingClientRect();
    const scale = this.canvas.width / bounds.width;
    return [(event.clientX - bounds.left) * scale, (event.clientY - bounds.top) * scale];
  }

  move(change) {
    change(this.gestures);
    this.gestures.moving = true;
    clearTimeout(this.timer);
    this.ask();
  }

  ask() {
    this.wanted = this.waiting;
    if (this.waiting) return;
    this.waiting = true;
    this.moving = this.gestures.moving;
    this.model.send({ ...this.gestures, view: this.id });
    this.gestures = noGestures();
  }

  async receive(reply, buffers) {
    if (reply.changed) return this.ask();
    if (buffers.length > 0) {
      const picture = await createImageBitmap(new Blob(buffers, { type: "image/png" }));
      const [width, height] = reply.size;
      Object.assign(this.canvas, { width, height });
      this.canvas.getContext("2d").drawImage(picture, 0, 0, width, height);
      picture.close();
      this.hider.textContent = `.${reply.still} { display: none !important; }`;
    }
    this.box.style.maxWidth = `${reply.size[0]}px`;
    const isOwn = reply.view === this.id;
    this.sliders.show(reply.sliders, !isOwn || !(this.moving || this.wanted));
    // An error stays until the next gesture, although the picture at rest has nothing to say.
    if (reply.message || !this.failed || this.moving) this.message.textContent = reply.message ?? "";
    this.failed = buffers.length === 0;
    if (!isOwn) return;
    this.waiting = false;
    if (this.wanted) return this.ask();
    if (this.moving) this.timer = setTimeout(() => this.ask(), restMilliseconds);
  }
}

export default {
  render({ model, el }) {
    const view = new View(model, el);
    const receive = (reply, buffers) => view.receive(reply, buffers);
    model.on("msg:custom", receive);
    view.ask();
    return () => {
      clearTimeout(view.timer);
      model.off("msg:custom", receive);
    };
  },
};
