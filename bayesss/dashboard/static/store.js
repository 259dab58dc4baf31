// What the tab holds: the work, the table, and their history. Both are texts that only the server
// reads. sessionStorage outlives a reload and any server, and ends with the tab.
const KEY = `bayesss ${new URL(".", import.meta.url).pathname}`;
const MOST_STEPS = 100;

function stored() {
  try {
    return JSON.parse(sessionStorage.getItem(KEY));
  } catch {
    return null; // The browser forbids storage. `keep` will say so.
  }
}

// A step names its table by an id, so that a large one is stored once.
export const store = {
  now: { work: "", table: "" },
  past: [],
  future: [],
  tables: {},
  address: null,
  ...stored(),
};

export const table = () => store.tables[store.now.table] ?? "";

// `amend` makes the change part of the last step, as all the moves of one drag are. A change of
// topic is amended too, and leaves what can be redone.
export function change(changes, amend = false) {
  const next = { ...store.now, ...changes };
  if (next.work === store.now.work && next.table === store.now.table) return false;
  if (!amend && store.now.work) {
    Object.assign(store, { past: [...store.past, store.now].slice(-MOST_STEPS), future: [] });
  }
  store.now = next;
  return true;
}

export function travel(from, to) {
  if (!store[from].length) return;
  store[to].push(store.now);
  store.now = store[from].pop();
}

// Returns what a reload would lose: "", "table" or "work". The history gives way first.
export function keep() {
  const ids = [store.now, ...store.past, ...store.future].map((step) => step.table);
  for (const id in store.tables) if (!ids.includes(id)) delete store.tables[id];
  const present = { ...store, past: [], future: [], tables: { [store.now.table]: table() } };
  const bare = { ...present, now: { ...store.now, table: "" }, tables: {} };
  for (const [kept, lost] of [[store, ""], [present, ""], [bare, "table"]]) {
    try {
      sessionStorage.setItem(KEY, JSON.stringify(kept));
      return lost;
    } catch {
      continue;
    }
  }
  return "work";
}
