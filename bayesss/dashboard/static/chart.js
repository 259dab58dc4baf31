// A Plotly chart that redraws in place, under its title and a button for its data.
const CONFIG = { displayModeBar: false, showSendToCloud: false, showTips: false };

// The address is relative, so it also holds behind a proxy's sub-path.
const loadPlotly = (src) =>
  (window.plotlyLoaded ??= new Promise((onload, onerror) =>
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror })),
  ));

function build(parent) {
  const root = document.createElement("figure");
  root.className = "chart";
  root.innerHTML = `<figcaption><b></b><button title="Download this chart's data">CSV</button>
    </figcaption><div class="frame"><div class="plot" role="img"></div></div>
    <p class="details"></p>`;
  parent.append(root);
  const [title, button, frame, plot, caption] = root.querySelectorAll("b, button, div, p");
  const chart = { title, button, frame, plot, caption };
  chart.observer = new ResizeObserver(([{ contentRect }]) => {
    // Charts grow with the text on a large screen.
    const scale = parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;
    if (contentRect.width / scale === chart.width) return;
    chart.width = contentRect.width / scale;
    Object.assign(plot.style, { transform: `scale(${scale})`, width: `${chart.width}px` });
    draw(chart);
  });
  chart.observer.observe(frame);
  return chart;
}

async function draw(chart) {
  await window.plotlyLoaded;
  const { plot, figure, width } = chart;
  if (!width) return;
  const { color, fontFamily } = getComputedStyle(plot);
  const font = { color, family: fontFamily, ...figure.layout.font };
  const legend = { uirevision: "kept", ...figure.layout.legend };
  const { l, r } = figure.layout.margin;
  if (legend.x === 0) legend.x = (13 - l) / (width - l - r); // Use the margin too, to save a row.
  const layout = { dragmode: false, ...figure.layout, font, legend, width };
  await Plotly.react(plot, figure.data, layout, CONFIG);
  plot.dispatchEvent(new Event("chartdrawn", { bubbles: true }));
}

function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
  Object.assign(document.createElement("a"), { href, download: `${name}.csv` }).click();
  URL.revokeObjectURL(href);
}

export default function ({ data, parentElement, setStateValue }) {
  loadPlotly(data.script);
  const chart = (parentElement.chart ??= build(parentElement));
  chart.title.textContent = chart.plot.ariaLabel = data.title;
  chart.caption.textContent = data.caption;
  chart.button.onclick = () => setStateValue("csv", (chart.request = String(Date.now())));
  if (data.request && data.request === chart.request) {
    chart.request = undefined;
    download(data.name, data.csv);
  }
  chart.figure = JSON.parse(data.figure);
  chart.frame.style.height = `${chart.figure.layout.height / 16}rem`;
  draw(chart);
  return () => {
    if (chart.plot.isConnected) return; // Streamlit also cleans up after a call it has overtaken.
    chart.observer.disconnect();
    window.Plotly?.purge(chart.plot);
  };
}
