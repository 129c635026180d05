// Reading a device's charts with a mouse, a finger or the keyboard. They share one cursor.

const REACH = { mouse: 8, finger: 20 }; // Pixels within which a spike draws the cursor to itself.
let cursor = 100; // In percent.

// Every place where the cursor can stop, from left to right. Only a spike has a height.
function stopsOf(chart) {
  const steps = JSON.parse(chart.dataset.readouts).map((text, index, all) => ({ x: (100 * index) / (all.length - 1), height: 0, text }));
  const spikes = JSON.parse(chart.dataset.spikes).map(([x, height, text]) => ({ x, height, text }));
  return [...spikes, ...steps].sort((one, other) => one.x - other.x);
}

const best = (stops, score) => stops.reduce((most, it) => (score(it) > score(most) ? it : most));

// The tallest and nearest spike within reach, or else the nearest stop.
function stopNear(chart, x, reach) {
  const stops = stopsOf(chart);
  const away = (stop) => Math.abs(stop.x - x);
  const spikes = stops.filter((it) => it.height && away(it) < reach);
  return spikes.length ? best(spikes, (it) => it.height * (reach - away(it))) : best(stops, (it) => -away(it));
}

function moveTo(x) {
  cursor = x;
  for (const chart of document.querySelectorAll(".chart")) {
    const stop = stopNear(chart, x, 0);
    chart.querySelector(".readout").textContent = stop.text;
    for (const end of ["x1", "x2"]) chart.querySelector(".cursor").setAttribute(end, `${stop.x}%`);
  }
}

for (const type of ["pointerdown", "pointermove"]) {
  document.addEventListener(type, ({ target, clientX, pointerType }) => {
    const plot = target.closest?.(".plot");
    if (!plot) return;
    const { left, width } = plot.getBoundingClientRect();
    const reach = pointerType === "mouse" ? REACH.mouse : REACH.finger;
    moveTo(stopNear(plot.closest(".chart"), (100 * (clientX - left)) / width, (100 * reach) / width).x);
  });
}

const KEYS = {
  Home: (stops) => stops[0],
  End: (stops) => stops.at(-1),
  ArrowLeft: (stops) => stops.findLast((it) => it.x < cursor),
  ArrowRight: (stops) => stops.find((it) => it.x > cursor),
  PageUp: (stops) => stops.findLast((it) => it.height && it.x < cursor),
  PageDown: (stops) => stops.find((it) => it.height && it.x > cursor),
};

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (!target.matches(".plot") || !(key in KEYS) || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const chart = target.closest(".chart");
  moveTo(KEYS[key](stopsOf(chart))?.x ?? cursor);
  document.getElementById("chart-heard").textContent = chart.querySelector(".readout").textContent;
});
