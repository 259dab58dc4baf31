// A range over the server's stops, and a box to type in. The server reads and checks the text.
const REST_MS = 250;
const serverBusy = () => document.querySelector('.stApp[data-test-script-state="running"]');

function build(parent) {
  const root = document.createElement("div");
  root.className = "slider";
  root.innerHTML = `<label><span></span><input type="number" step="any"><span></span></label>
    <input type="range" role="slider" min="0"><p class="details"></p><p role="alert"></p>`;
  parent.append(root);
  const [label, unit] = root.querySelectorAll("span");
  const [box, range] = root.querySelectorAll("input");
  const [note, problem] = root.querySelectorAll("p");
  const slider = { label, unit, box, range, note, problem };

  // One run at a time: a value waits until the last is answered, or until the hand rests.
  const flush = () => {
    const waiting = slider.awaited || serverBusy();
    if (waiting && performance.now() - slider.movedAt < REST_MS) return setTimeout(flush, 5);
    slider.awaited = `${Date.now()}.${performance.now()}`;
    slider.send("move", { text: slider.unsent, serial: slider.awaited });
    slider.unsent = undefined;
  };
  const report = () => {
    const queued = slider.unsent !== undefined;
    Object.assign(slider, { unsent: box.value, movedAt: performance.now(), typing: false });
    if (!queued) flush();
  };
  range.oninput = () => {
    box.value = slider.stops[range.value];
    report();
  };
  box.oninput = () => (slider.typing = true);
  box.onblur = () => (slider.typing = false);
  box.onchange = report;
  return slider;
}

export default function ({ data, parentElement, setStateValue }) {
  const slider = (parentElement.slider ??= build(parentElement));
  const { box, range } = slider;
  const stops = data.stops.split(" ");
  Object.assign(slider, { stops, send: setStateValue });
  for (const part of ["label", "unit", "note", "problem"]) slider[part].textContent = data[part];
  range.max = stops.length - 1;
  range.ariaLabel = box.ariaLabel = data.name;
  range.ariaValueText = `${data.text} ${data.unit}`.trim();
  box.ariaInvalid = Boolean(data.problem);

  if (data.serial === slider.awaited) slider.awaited = undefined;
  if (slider.awaited || slider.unsent !== undefined || slider.typing) return;
  box.value = data.text;
  const next = stops.findIndex((stop) => Number(stop) >= Number(data.text));
  range.value = next < 0 ? range.max : next;
}
