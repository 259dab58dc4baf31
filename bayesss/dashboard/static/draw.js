// Puts the server's HTML on the page by changing only what differs, so that focus, a drag and a
// chart's legend all survive.
const CONFIG = { displayModeBar: false, showSendToCloud: false, showTips: false };
let plotly;

export function loadPlotly(src) {
  plotly ??= new Promise((onload, onerror) =>
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror })),
  );
}

// Unless the HTML is `current`, the hand has moved on, and its controls are left as they are.
export function draw(root, { html, figures = {} }, current = true) {
  const fresh = Object.assign(document.createElement("template"), { innerHTML: html });
  mergeChildren(root, fresh.content, current);
  for (const frame of root.querySelectorAll("[data-chart]")) {
    const figure = figures[frame.dataset.chart];
    if (!figure || figure === frame.source) continue;
    if (!frame.source) resizes.observe(frame);
    Object.assign(frame, { source: figure, figure: JSON.parse(figure) });
    frame.style.height = `${frame.figure.layout.height / 16}rem`;
    plot(frame);
  }
}

function mergeChildren(parent, fresh, current) {
  const kind = (node) => `${node.nodeName} ${node.dataset?.key ?? ""}`;
  const spare = [...parent.childNodes];
  const pairs = [...fresh.childNodes].map((node) => {
    const at = spare.findIndex((old) => kind(old) === kind(node));
    return [at < 0 ? null : spare.splice(at, 1)[0], node];
  });
  spare.forEach(discard);
  let place = parent.firstChild;
  for (const [old, node] of pairs) {
    if (old && old === place) place = place.nextSibling;
    else parent.insertBefore(old ?? node, place);
    if (old) merge(old, node, current);
  }
}

function merge(old, fresh, current) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  const control = old.matches("[data-path]");
  if (old.matches("[data-chart]") || (control && !current)) return;
  const { value, checked } = fresh;
  if (control && old.type === "text") showText(old, value);
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  if (!old.matches("[data-later]")) mergeChildren(old, fresh, current);
  if (control && old.type === "checkbox") old.checked = checked;
  else if (control && old.type !== "text" && old.value !== value) old.value = value;
}

// Tab selects a box's text so that typing replaces it. A new text must stay selected.
function showText(box, text) {
  if (box.typing || box.value === text) return;
  const selected = box.selectionEnd - box.selectionStart === box.value.length;
  box.value = text;
  if (selected && box === document.activeElement) box.select();
}

export function discard(node) {
  for (const frame of node.querySelectorAll?.("[data-chart]") ?? []) {
    resizes.unobserve(frame);
    window.Plotly?.purge(frame.firstElementChild);
  }
  node.remove();
}

const resizes = new ResizeObserver((entries) => {
  // Charts grow with the text on a large screen.
  const scale = parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;
  for (const { target: frame, contentRect } of entries) {
    if (!contentRect.width || contentRect.width / scale === frame.width) continue;
    frame.width = contentRect.width / scale;
    const style = { transform: `scale(${scale})`, width: `${frame.width}px` };
    Object.assign(frame.firstElementChild.style, style);
    plot(frame);
  }
});

export const redrawCharts = () => document.querySelectorAll("[data-chart]").forEach(plot);

async function plot(frame) {
  await plotly;
  const { firstElementChild: area, figure, width } = frame;
  if (!width || !frame.isConnected) return;
  const { color, fontFamily } = getComputedStyle(area);
  const font = { color, family: fontFamily, ...figure.layout.font };
  const legend = { uirevision: "kept", ...figure.layout.legend };
  const { l, r } = figure.layout.margin;
  if (legend.x === 0) legend.x = (13 - l) / (width - l - r); // Use the margin too, to save a row.
  const layout = { dragmode: false, ...figure.layout, font, legend, width };
  await Plotly.react(area, figure.data, layout, CONFIG);
}
