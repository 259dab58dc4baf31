// Keeps the page in step with the work. Changes go to the server one after the other, and none is
// dropped. Of the views, only the newest matters.
import { discard, draw } from "./draw.js";
import { Refused, call } from "./server.js";
import { change, keep, store, table, travel } from "./store.js";

const region = (className) => Object.assign(document.createElement("div"), { className });
export const regions = { bar: region("bar"), sidebar: region("inputs"), view: region("view") };
export const tab = { screen: null, held: false, onRest: () => {} };

const status = { away: false, lost: "", refused: "", said: "", preparing: 0 };
let queue = Promise.resolve();
let waiting = 0; // Steps in the queue.
let unsent = null; // The newest actions, while more can still join them.
let dragged = false; // Whether the hand that holds a slider has made its step in the history.
let shown = {}; // What the page and its slow parts were last drawn for.
const running = { view: null, later: null }; // The calls that are being computed.

const ask = (name, body, signal) => call(name, body, (away) => report({ away }), signal);
const subject = () => ({ work: store.now.work, screen: tab.screen, has_table: Boolean(store.now.table) });

export function report(news = {}) {
  Object.assign(status, news);
  for (const line of regions.bar.querySelectorAll("[data-when]")) {
    const [name, value] = line.dataset.when.split("=");
    line.hidden = value ? status[name] !== value : !status[name];
    if (name === "refused") line.textContent = status.refused;
  }
  for (const button of regions.bar.querySelectorAll("[data-from]")) {
    button.disabled = !store[button.dataset.from].length;
  }
  // A drag is left out: its views keep coming, each a little behind the hand.
  const busy = Boolean(waiting || running.view || running.later || status.preparing);
  regions.bar.dataset.working = busy && !tab.held;
  regions.view.ariaBusy = Boolean(waiting || running.view) && !tab.held;
}

function fail(error) {
  if (error instanceof Refused) report({ refused: error.message });
  else if (error.name !== "AbortError") reportError(error);
}

function enqueue(step) {
  unsent = null;
  waiting++;
  report({ refused: "", said: "" });
  queue = queue.then(step).catch(fail).then(() => {
    waiting--;
    refresh();
  });
}

export function act(action) {
  if (unsent && tab.held && unsent.at(-1).path === action.path) return void unsent.splice(-1, 1, action);
  const actions = [action];
  const drag = tab.held;
  enqueue(() => {
    if (unsent === actions) unsent = null;
    return edit(actions, drag);
  });
  if (drag) unsent = actions;
}

async function edit(actions = [], drag = false) {
  const reply = await ask("edit", { ...subject(), actions });
  const changed = change({ work: reply.work }, !reply.step || (drag && dragged));
  dragged = drag && (dragged || (changed && reply.step));
  tab.query = reply.query;
  document.body.dataset.topic = reply.topic;
  refresh(); // First, so that the server computes while the controls are drawn.
  draw(regions.bar, { html: reply.bar });
  report();
  draw(regions.sidebar, { html: reply.sidebar }, waiting === 1);
  if (reply.screen) tab.go(reply.screen);
}

export function hold(held) {
  if (held === tab.held) return;
  tab.held = held;
  if (!held) enqueue(() => (dragged = false));
}

export function show(screen) {
  [...regions.view.children].forEach(discard);
  const shownBefore = tab.screen;
  tab.screen = screen;
  shown = {};
  // An address that this tab did not write is a link that someone opened.
  const query = location.search.slice(1);
  const link = !shownBefore && query && query !== store.address;
  enqueue(() => edit(link ? [{ do: "link", text: query }] : []));
}

export const step = (from) =>
  enqueue(() => {
    travel(from, from === "past" ? "future" : "past");
    return edit();
  });

export const takeTable = (id, text) =>
  enqueue(() => {
    if (id) store.tables[id] = text;
    change({ table: id });
  });

// After every change before it, so that what was just typed is in it.
export const afterChanges = (job) => enqueue(() => void job().catch(fail));

export const download = (name) =>
  afterChanges(async () => {
    report({ preparing: status.preparing + 1 });
    try {
      const file = await ask("download", { ...subject(), table: table(), name });
      const href = URL.createObjectURL(file);
      Object.assign(document.createElement("a"), { href, download: name }).click();
      URL.revokeObjectURL(href);
    } finally {
      report({ preparing: status.preparing - 1 });
    }
  });

export function writeAddress() {
  if (tab.query === undefined) return;
  // A damaged link has no query of ours, and stays in the address to be mended.
  if (tab.query && location.search !== `?${tab.query}`) history.replaceState(history.state, "", `?${tab.query}`);
  store.address = location.search.slice(1);
}

export function refresh() {
  if (waiting === 0 && !tab.held) {
    writeAddress();
    report({ lost: keep() });
    tab.onRest();
  }
  const wanted = JSON.stringify(subject());
  // In a drag the slow parts would hold up the charts, unless they are the only charts.
  const follows = { view: tab.held, later: tab.held && !shown.charts };
  for (const name of ["view", "later"]) {
    // What follows a drag may finish, or a fast hand would never see it. All else is overtaken.
    if (!running[name] || running[name].wanted === wanted || follows[name]) continue;
    running[name].abort();
    running[name] = null;
  }
  const resting = !waiting && !tab.held;
  // A view that came while the hand was ahead of it has left its controls as they were.
  const stale = shown.view !== wanted || (resting && !shown.controls);
  if (stale && store.now.work) compute("view", wanted);
  if (shown.slow && shown.later !== wanted && (follows.later || (resting && !stale))) {
    compute("later", wanted);
  }
  report();
}

async function compute(name, wanted) {
  if (running[name]) return;
  const job = (running[name] = Object.assign(new AbortController(), { wanted }));
  const asked = subject();
  const reply = await ask(name, asked, job.signal).catch(fail);
  if (running[name] !== job) return;
  running[name] = null;
  const current = !waiting && wanted === JSON.stringify(subject());
  const charts = Object.keys(reply?.figures ?? {}).length;
  if (name === "later") shown.later = wanted;
  else shown = { view: wanted, controls: current || !reply, slow: reply?.later, charts };
  if (!current) refresh(); // The next view is computed while this one is drawn.
  if (reply && asked.screen === tab.screen) {
    if (name === "view") draw(regions.view, reply, current);
    for (const part of name === "later" ? regions.view.querySelectorAll("[data-later]") : []) {
      draw(part, reply[part.dataset.later] ?? { html: "" });
      part.ariaBusy = "false";
    }
  }
  if (current) refresh();
}
