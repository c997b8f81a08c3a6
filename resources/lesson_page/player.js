
// The lesson: its stops, its questions, and the keys.

const byId = id => document.getElementById(id);
const graded = data.answersVersion > 0;
const storageKey = `cglens ${location.pathname} ${data.title}`;
const state = {
  stop: 0,
  frame: 0,
  panels: [],
  solved: new Map(), // For a stop, whether the reader found the answer or asked for it.
  answers: {},       // On a graded page: for a stop, the name of what was clicked.
  unsaved: false,
};

// A browser may refuse a file any storage. Then a reload loses the answers, and that is all.
function withStorage(use) {
  try { use(sessionStorage); } catch { /* See above. */ }
}

function setProse(element, paragraphs, opening = "") {
  element.replaceChildren(...paragraphs.map((phrases, index) => {
    const paragraph = document.createElement("p");
    if (index === 0 && opening) paragraph.appendChild(document.createElement("b")).textContent = opening;
    for (const [text, isCode, meaning] of phrases) {
      const phrase = paragraph.appendChild(document.createElement(isCode ? "code" : "span"));
      phrase.textContent = text;
      if (!meaning) continue;
      phrase.className = "term";
      phrase.tabIndex = 0;
      phrase.dataset.tip = meaning;
    }
    return paragraph;
  }));
}

function say(paragraphs, kind = "", opening = "") {
  const verdict = byId("verdict");
  setProse(verdict, paragraphs, opening);
  verdict.className = kind;
  if (kind) verdict.appendChild(svgElement("svg", { viewBox: "-10 -10 20 20", "aria-hidden": true })).append(badgeOf(kind === "right"));
}

const current = () => data.stops[state.stop];
const isOpen = () => current().question && !state.solved.has(state.stop);
const ringAll = (kind, ...names) => state.panels.forEach(panel => panel.ring(kind, names));

// Two pictures go side by side or one above the other, whichever lets both be larger.
function arrange() {
  const holder = byId("figures");
  const panels = state.panels.filter(panel => panel.element.parentNode === holder);
  const sizes = panels.map(panel => panel.figure.box?.slice(2) ?? [300, 100]).map(([width, height]) => [width + 20, height + 70]);
  const scaleAlong = axis => Math.min(
    [holder.clientWidth, holder.clientHeight][axis] / sizes.reduce((sum, size) => sum + size[axis], 0),
    [holder.clientHeight, holder.clientWidth][axis] / Math.max(...sizes.map(size => size[1 - axis])));
  const axis = scaleAlong(0) > scaleAlong(1) ? 0 : 1;
  holder.classList.toggle("row", axis === 0);
  panels.forEach((panel, index) => { panel.element.style.flexGrow = Math.min(sizes[index][axis], 900); });
  for (const panel of state.panels) panel.frame(panels.includes(panel) ? Infinity : 1.05);
}

function showFrame(frame) {
  const panelOf = index => new Panel(data.figures[index], choose);
  const panels = frame.figures.map(panelOf);
  const source = frame.source === undefined ? [] : [panelOf(frame.source)];
  byId("figures").replaceChildren(...panels.map(panel => panel.element));
  byId("source").replaceChildren(...source.map(panel => panel.element));
  state.panels = [...panels, ...source];
  tip.hide();
  showControls();
  arrange();
}

function showControls() {
  const stop = current();
  const last = state.stop === data.stops.length - 1;
  const asks = isOpen() && !graded;
  byId("back").disabled = state.stop === 0;
  byId("next").textContent = asks ? "Show the answer" : last ? "The end" : "Next";
  byId("next").disabled = last && !asks;
  byId("next").classList.toggle("primary", !asks && !last);
  byId("hand-in").hidden = !graded || !stop.question;
  byId("save").classList.toggle("primary", last);
  byId("stepper").hidden = Boolean(isOpen()) || stop.frames.length < 2;
  if (!isOpen()) {
    const from = state.frame - stop.at;
    byId("step").textContent = from === 0 ? "LLVM's steps" : `${Math.abs(from)} ${from < 0 ? "before" : "after"}`;
    byId("earlier").disabled = state.frame === 0;
    byId("later").disabled = state.frame === stop.frames.length - 1;
  }
  [...byId("stops").children].forEach((button, index) => {
    button.classList.toggle("answered", state.solved.has(index) || index in state.answers);
    if (index === state.stop) button.setAttribute("aria-current", "step");
    else button.removeAttribute("aria-current");
  });
}

function showStep(index) {
  const stop = current();
  if (isOpen() || !stop.frames[index]) return;
  state.frame = index;
  if (index !== stop.at) say(stop.frames[index].told);
  else if (!stop.question) say([]);
  else if (state.solved.get(state.stop)) say(stop.answer, "right", "Yes: ");
  else say(stop.answer, "", "The answer is ");
  showFrame(stop.frames[index]);
}

function showOwnAnswer() {
  const name = state.answers[state.stop];
  ringAll("chosen", name);
  say(name ? [[[name.replace(" -> ", " → "), true], [". Click another thing to change it."]]] : [], "", "Your answer: ");
}

function showStop(index) {
  if (!data.stops[index]) return;
  state.stop = index;
  const stop = current();
  byId("title").textContent = stop.title;
  setProse(byId("prose"), stop.prose);
  setProse(byId("question"), stop.question ?? []);
  if (isOpen()) {
    say([]);
    showFrame(stop.open);
    if (graded) showOwnAnswer();
  } else {
    showStep(stop.at);
  }
  scrollTo(0, 0);
  byId("words").scrollTo(0, 0);
  byId("words").focus({ preventScroll: true });
}

function reveal(found) {
  state.solved.set(state.stop, found);
  showStep(current().at);
}

function advance() {
  if (isOpen() && !graded) reveal(false);
  else showStop(state.stop + 1);
}

function choose(name, spot) {
  if (!isOpen()) {
    ringAll("chosen", name, spot.dataset.line);
    tip.showFor(spot);
  } else if (name && graded) {
    state.answers[state.stop] = name;
    state.unsaved = true;
    withStorage(storage => storage.setItem(storageKey, JSON.stringify(state.answers)));
    showOwnAnswer();
    showControls();
  } else if (name) {
    const [, verdict, meant] = current().verdicts.find(([one]) => one === name);
    if (verdict === true) return reveal(true);
    ringAll("wrong", meant, name);
    say(verdict, "wrong");
  }
}

function saveAnswers() {
  const name = byId("name").value.trim();
  const answers = data.stops.flatMap((stop, index) =>
    stop.question ? [{ question: stop.asks, answer: state.answers[index] ?? null }] : []);
  const text = JSON.stringify({ cglens_answers: data.answersVersion, lesson: data.title, name, answers }, null, 2);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text + "\n"], { type: "application/json" }));
  link.download = `${`${data.title} ${name}`.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "").slice(0, 60)}.json`;
  link.click();
  state.unsaved = false;
  const given = answers.filter(one => one.answer).length;
  say([[[link.download, true], [` is among your downloads, with answers to ${given} of ${answers.length} questions. Hand that file in.`]]]);
}

function moveCaret(by) {
  const all = state.panels.flatMap(panel => panel.things);
  const at = all.findIndex(thing => thing.spot === document.activeElement);
  const next = all.at(at < 0 ? Math.min(by, 0) : (at + by) % all.length);
  if (!next) return;
  next.spot.focus({ preventScroll: true });
  next.spot.scrollIntoView({ block: "nearest", inline: "nearest" });
  ringAll("caret", next.name);
  tip.showFor(next.spot);
}

const activePanel = () => state.panels.find(panel => panel.element.contains(document.activeElement)) ?? state.panels[0];
const switchTheme = () => document.documentElement.classList.toggle("dark");

const keys = {
  ArrowRight: advance, PageDown: advance, " ": advance,
  ArrowLeft: () => showStop(state.stop - 1), PageUp: () => showStop(state.stop - 1),
  Home: () => showStop(0), End: () => showStop(data.stops.length - 1),
  ArrowDown: () => moveCaret(1), ArrowUp: () => moveCaret(-1),
  Enter: () => choose(document.activeElement.dataset.name, document.activeElement),
  ".": () => showStep(state.frame + 1), ",": () => showStep(state.frame - 1),
  "+": () => activePanel().zoom(1.3), "=": () => activePanel().zoom(1.3), "-": () => activePanel().zoom(1 / 1.3),
  f: () => activePanel().fit(), t: switchTheme, "?": () => byId("help").showModal(), Escape: () => tip.hide(),
};
const pans = { ArrowLeft: [-80, 0], ArrowRight: [80, 0], ArrowUp: [0, -80], ArrowDown: [0, 80] };

addEventListener("keydown", event => {
  const pressesButton = event.target.matches("button") && (event.key === " " || event.key === "Enter");
  if (event.ctrlKey || event.metaKey || event.altKey || pressesButton || event.target.matches("input") || byId("help").open) return;
  const action = event.shiftKey && pans[event.key] ? () => activePanel().viewport.scrollBy(...pans[event.key])
    : keys[event.key] ?? keys[event.key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  action();
});

const tipAt = event => tip.show(event.target.closest("[data-tip]")?.dataset.tip, event.clientX, event.clientY);
let holding;
addEventListener("pointermove", event => { if (event.pointerType === "mouse") event.buttons ? tip.hide() : tipAt(event); });
addEventListener("pointerdown", event => {
  tip.hide();
  if (event.pointerType !== "mouse") holding = setTimeout(tipAt, event.target.matches(".spot") ? 400 : 0, event);
});
for (const ending of ["pointerup", "pointercancel"]) addEventListener(ending, () => clearTimeout(holding));
addEventListener("contextmenu", event => { if (event.pointerType === "touch" && event.target.matches(".spot")) event.preventDefault(); });
addEventListener("focusin", event => { if (event.target.matches(".term")) tip.showFor(event.target); });
addEventListener("focusout", () => { tip.hide(); ringAll("caret"); });
addEventListener("beforeunload", event => { if (state.unsaved) event.preventDefault(); });
// On a phone the height changes whenever the address bar comes or goes.
let width = innerWidth;
addEventListener("resize", () => {
  if (!narrow.matches || width !== innerWidth) arrange();
  width = innerWidth;
});

byId("back").onclick = keys.ArrowLeft;
byId("next").onclick = advance;
byId("earlier").onclick = keys[","];
byId("later").onclick = keys["."];
byId("theme").onclick = switchTheme;
byId("keys").onclick = keys["?"];
byId("hand-in").onsubmit = event => { event.preventDefault(); saveAnswers(); };
data.stops.forEach((stop, index) => {
  const button = byId("stops").appendChild(document.createElement("button"));
  button.textContent = index + 1;
  button.title = stop.title;
  button.classList.toggle("asks", Boolean(stop.question));
  button.onclick = () => showStop(index);
});
document.title = byId("lesson").textContent = data.title;
byId("summary").textContent = data.summary;
byId("provenance").textContent = `Recorded by cglens from ${data.provenance}`;
document.documentElement.classList.toggle("dark", matchMedia("(prefers-color-scheme: dark)").matches);
if (graded) withStorage(storage => Object.assign(state.answers, JSON.parse(storage.getItem(storageKey))));
showStop(0);
