// Turns what the user does into actions. The server's HTML says, in data attributes, what each
// control is for. Text is sent as typed: the server reads and checks it.
import { draw, loadPlotly, redrawCharts } from "./draw.js";
import { store, table } from "./store.js";
import * as page from "./tab.js";

const { act, regions, tab } = page;
let upload; // Hands a file to the table of results, which Streamlit draws.

const on = (type, selector, handle) =>
  addEventListener(type, (event) => {
    const target = event.target.closest?.(selector);
    if (target) handle(target, event);
  });

function enter(control, text) {
  control.typing = false;
  act({ do: "enter", path: control.dataset.path, text });
}

on("input", "[data-path][type=text]", (box) => (box.typing = true));
on("focusout", "[data-path][type=text]", (box) => box.typing && enter(box, box.value));
on("keydown", "[data-path][type=text]", (box, { key }) => {
  if (key === "Enter" && box.typing) enter(box, box.value);
});
on("change", "select[data-path]", (menu) => enter(menu, menu.value));
on("change", "[data-path][type=checkbox]", (box) => enter(box, box.checked ? box.value : "none"));
on("input", "[data-stops]", (range) => {
  const text = range.dataset.stops.split(" ")[range.value];
  range.parentElement.querySelector("[type=text]").value = text;
  range.ariaValueText = `${text} ${range.dataset.unit}`.trim();
  enter(range, text);
});
on("pointerdown", "[data-stops]", () => page.hold(true));
on("keydown", "[data-stops]", (_, { repeat }) => repeat && page.hold(true));
for (const release of ["pointerup", "pointercancel", "keyup", "blur"]) {
  addEventListener(release, () => page.hold(false));
}

// The second click of a double click is no second wish.
const onClick = (selector, handle) =>
  on("click", selector, (target, event) => {
    if (document.activeElement.typing) enter(document.activeElement, document.activeElement.value);
    if (event.detail < 2) handle(target, event);
  });

onClick("[data-action]", (button) => act(JSON.parse(button.dataset.action)));
onClick("[data-download]", (button) => page.download(button.dataset.download));
onClick("[data-pick]", (button) => button.nextElementSibling.click());
onClick("[data-remove-table]", () => page.takeTable("", ""));
onClick("[data-copy]", () =>
  page.afterChanges(async () => {
    page.writeAddress();
    // Browsers keep the clipboard from a page that is served without HTTPS.
    const copied = await navigator.clipboard?.writeText(location.href).then(() => true, () => false);
    if (copied) page.report({ said: "copied" });
    else prompt("Copy this link", location.href);
  }),
);
on("click", "[data-from]", (button) => page.step(button.dataset.from));
on("click", "[data-pin] button", (_, event) => event.detail > 1 && event.preventDefault());
on("submit", "[data-pin]", (form, event) => {
  event.preventDefault();
  act({ do: "pin", text: form.elements.scenario.value });
  form.reset();
});
on("click", "[data-screen]", (link, event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  tab.go(link.dataset.screen);
});
on("keydown", "body", (_, event) => {
  const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
  const ownUndo = event.target.typing || event.target.matches(":is(input, textarea, canvas):not([data-path])");
  if (ownUndo || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  page.step(key === "y" || event.shiftKey ? "future" : "past");
});
on("change", "[data-file]", (input) => {
  const [file] = input.files;
  if (!file) return;
  const reader = new FileReader();
  reader.onload = () => {
    const sent = { name: file.name, text: reader.result.split(",")[1] ?? "" };
    input.value = ""; // Or the same file could not be chosen again.
    if (input.dataset.file === "plan") act({ do: "open", ...sent });
    else upload(sent);
  };
  // One byte past the limit is enough for the server to refuse it in its own words.
  reader.readAsDataURL(file.slice(0, Number(input.dataset.limit) + 1));
});
addEventListener("popstate", page.writeAddress);

const place = (parent, ...parts) => parts[0].parentNode === parent || parent.append(...parts);

// What each of Streamlit's components is for. Streamlit calls these again on every run.
export const mount = {
  sidebar: ({ parentElement }) => place(parentElement, regions.sidebar),

  screen({ data, parentElement, setTriggerValue }) {
    loadPlotly(data.plotly);
    place(parentElement, regions.bar, regions.view);
    tab.go = (screen) => screen === tab.screen || setTriggerValue("go", screen);
    if (data.screen === tab.screen) return redrawCharts(); // The theme may have changed.
    page.show(data.screen);
  },

  drawn: ({ data, parentElement }) => draw(parentElement, data),

  // Streamlit gets a copy of what the tab holds, and proposes a new table when the user brings one.
  table({ data, parentElement, setStateValue, setTriggerValue }) {
    upload = (file) => setTriggerValue("upload", file);
    const { proposal } = data;
    if (proposal && proposal.serial !== tab.taken) {
      tab.taken = proposal.serial;
      page.takeTable(proposal.id, proposal.text);
    }
    tab.onRest = () => {
      // Under another topic it gets no work, and so computes nothing.
      const work = document.body.dataset.topic === "table" ? store.now.work : "";
      const stamp = JSON.stringify([work, store.now.table, tab.taken]);
      if (stamp === parentElement.sent || !parentElement.isConnected) return;
      parentElement.sent = stamp;
      setStateValue("held", { work, table: table(), taken: tab.taken });
    };
    if (!parentElement.sent) page.refresh();
  },
};
