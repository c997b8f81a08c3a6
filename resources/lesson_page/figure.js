// One picture in its panel: zooming, moving, and the things in it that can be pointed at.

const data = JSON.parse(document.getElementById("data").textContent);
const narrow = matchMedia("(max-width: 760px), (max-height: 480px)");

function svgElement(tag, attributes = {}) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

function shapeOf(place) {
  if (typeof place === "string") return svgElement("path", { d: place });
  const [x, y, width, height] = place;
  return svgElement("rect", { x, y, width, height, rx: 4 });
}

function badgeOf(right) {
  const badge = svgElement("g", { class: "badge" });
  badge.append(svgElement("circle", { r: 9 }),
    svgElement("path", { d: right ? "M-4.5 .5l3 3 6-7" : "M-3.5-3.5l7 7m0-7l-7 7" }));
  return badge;
}

const tip = {
  box: document.getElementById("tip"),
  show(text, x, y) {
    this.box.hidden = !text;
    this.box.textContent = text ?? "";
    this.box.style.left = this.box.style.top = "0";
    const { width, height } = this.box.getBoundingClientRect();
    this.box.style.left = `${Math.max(8, Math.min(x + 12, innerWidth - width - 8))}px`;
    this.box.style.top = `${y + height + 26 < innerHeight ? y + 18 : Math.max(4, y - height - 26)}px`;
  },
  showFor(element) {
    const { left, bottom, top } = element.getBoundingClientRect();
    this.show(element.dataset.tip, left, Math.min(bottom, top + 30) - 10);
  },
  hide() { this.box.hidden = true; },
};

class Panel {
  constructor(figure, onChoice) {
    this.figure = figure;
    this.element = document.getElementById("panel").content.firstElementChild.cloneNode(true);
    const part = selector => this.element.querySelector(selector);
    part("h3").textContent = figure.title;
    part(".heading").textContent = part(".heading").title = figure.heading;
    part(".caveat").textContent = figure.caveat;
    this.viewport = part(".viewport");
    this.things = [];
    if (!figure.svg) {
      this.viewport.appendChild(document.createElement("p")).textContent = figure.message ?? "";
      return;
    }
    this.viewport.classList.toggle("graph", !figure.document);
    this.svg = svgElement("svg", { viewBox: figure.box.join(" "), role: "group", "aria-label": figure.title });
    // This markup is all shapes. What came from a user's file is only ever set as text.
    this.svg.innerHTML = `<g aria-hidden="true">${figure.svg}</g>`;
    this.viewport.append(this.svg);
    this.addSpots();
    for (const entry of figure.legend) {
      const sample = svgElement("svg", { viewBox: `0 0 ${entry.width} 20`, width: entry.width, height: 20, role: "img", "aria-label": entry.words });
      sample.innerHTML = entry.svg;
      sample.dataset.tip = data.tips[entry.tip];
      part(".legend").append(sample);
    }
    part(".in").onclick = () => this.zoom(1.3);
    part(".out").onclick = () => this.zoom(1 / 1.3);
    part(".fit").onclick = () => this.fit();
    this.listen(onChoice);
  }

  // The largest spot of each thing is the one that the keys stop at.
  addSpots() {
    const seen = new Set();
    for (const [place, name, tipIndex, line] of this.figure.spots) {
      const spot = shapeOf(place);
      spot.setAttribute("class", "spot");
      spot.dataset.tip = data.tips[tipIndex];
      this.svg.append(spot);
      if (!name) continue;
      spot.dataset.name = name;
      if (line) spot.dataset.line = `line ${line}`;
      if (seen.has(name)) continue;
      seen.add(name);
      for (const [key, value] of [["tabindex", -1], ["role", "button"], ["aria-label", `${name} ${spot.dataset.tip}`]])
        spot.setAttribute(key, value);
      const [x, y] = typeof place === "string" ? place.match(/-?[\d.]+/g).map(Number) : place;
      this.things.push({ name, place, spot, x, y });
    }
    this.things.sort((one, other) => one.y - other.y || one.x - other.x);
  }

  listen(onChoice) {
    const view = this.viewport;
    let press = null;
    let dragged = false;
    view.addEventListener("pointerdown", event => {
      dragged = false;
      const onScrollBar = event.target === view && (event.offsetX >= view.clientWidth || event.offsetY >= view.clientHeight);
      press = event.pointerType === "mouse" && !onScrollBar
        ? { x: event.clientX, y: event.clientY, left: view.scrollLeft, top: view.scrollTop } : null;
    });
    view.addEventListener("pointermove", event => {
      if (!press || !event.buttons) return;
      const [across, down] = [event.clientX - press.x, event.clientY - press.y];
      if (!dragged && Math.hypot(across, down) < 5) return;
      dragged = true;
      view.setPointerCapture(event.pointerId);
      view.scrollTo(press.left - across, press.top - down);
    });
    view.addEventListener("click", event => {
      if (!dragged) onChoice(event.target.dataset.name, event.target);
    });
    view.addEventListener("wheel", event => {
      if (!event.ctrlKey && (this.figure.document || narrow.matches || event.deltaX !== 0)) return;
      event.preventDefault();
      this.zoom(2 ** (-Math.max(-120, Math.min(120, event.deltaY * (event.deltaMode ? 30 : 1))) / (event.ctrlKey ? 150 : 480)), event.clientX, event.clientY);
    }, { passive: false });

    let spread = 0;
    const spreadOf = ([one, other]) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
    view.addEventListener("touchstart", event => { spread = event.touches.length === 2 ? spreadOf(event.touches) : 0; }, { passive: true });
    view.addEventListener("touchmove", event => {
      if (event.touches.length !== 2 || !spread) return;
      if (event.cancelable) event.preventDefault();
      const [one, other] = event.touches;
      this.zoom(spreadOf(event.touches) / spread, (one.clientX + other.clientX) / 2, (one.clientY + other.clientY) / 2);
      spread = spreadOf(event.touches);
    }, { passive: false });
  }

  setScale(scale) {
    this.scale = Math.max(0.1, Math.min(5, scale));
    this.svg.setAttribute("width", Math.floor(this.figure.box[2] * this.scale));
    this.svg.setAttribute("height", Math.floor(this.figure.box[3] * this.scale));
  }

  // The point under the pointer, or else the middle, stays where it is.
  zoom(factor, x, y) {
    if (!this.svg) return;
    const frame = this.viewport.getBoundingClientRect();
    x ??= this.figure.document ? frame.left : frame.left + frame.width / 2;
    y ??= this.figure.document ? frame.top : frame.top + frame.height / 2;
    const before = this.svg.getBoundingClientRect();
    const [across, down] = [(x - before.left) / before.width, (y - before.top) / before.height];
    this.setScale(this.scale * factor);
    const after = this.svg.getBoundingClientRect();
    this.viewport.scrollBy(after.left + across * after.width - x, after.top + down * after.height - y);
  }

  fittingScale() {
    const [, , width, height] = this.figure.box;
    const across = (this.viewport.offsetWidth - 2) / width;
    const room = narrow.matches ? innerHeight * 0.72 - 90 : this.viewport.offsetHeight - 2;
    return Math.min(this.figure.document ? 1.6 : 1.35, across, this.figure.document ? Math.max(1, room / height) : room / height);
  }

  fit() {
    if (this.svg) this.setScale(this.fittingScale());
  }

  // All of it if it can then be read, or else the part that the stop is about.
  frame(largest = Infinity) {
    if (!this.svg) return;
    this.setScale(Math.min(largest, Math.max(this.figure.document ? 0.8 : 0.66, this.fittingScale())));
    const [left, top, width] = this.figure.box;
    const [x, y, across, down] = this.figure.focus ?? [left, top, this.figure.document ? 0 : width, 0];
    const view = this.viewport;
    view.scrollTo(this.figure.document && x <= 0 ? 0 : (x - left + across / 2) * this.scale - view.clientWidth / 2,
      (y - top + Math.min(down, 200) / 2) * this.scale - view.clientHeight / 2);
  }

  // Round the first of the names that it has. At most one ring of each kind is on show.
  ring(kind, names) {
    this.svg?.querySelector(`.ring.${kind}`)?.remove();
    const thing = names.map(name => this.things.find(one => one.name === name)).find(Boolean);
    if (!thing) return;
    const ring = this.svg.appendChild(svgElement("g", { class: `ring ${kind}` }));
    const shape = ring.appendChild(shapeOf(thing.place));
    if (kind !== "wrong") return;
    const [left, top, width] = this.figure.box;
    const { x, y } = typeof thing.place === "string" ? shape.getPointAtLength(shape.getTotalLength() / 2)
      : { x: Math.min(thing.x + thing.place[2], left + width - 10), y: Math.max(thing.y, top + 10) };
    ring.appendChild(badgeOf(false)).setAttribute("transform", `translate(${x} ${y})`);
  }
}
