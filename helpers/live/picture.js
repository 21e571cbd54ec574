// Shows what Python draws, and reports drags. All the drawing and all the maths happen in Python.

function add(parent, tag, className, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), { className, ...properties }));
}

function addDragZone(stack, model, [left, top, width, height], which) {
  const zone = add(stack, "div", "descent-drag");
  zone.style.cssText = `left:${left * 100}%; top:${top * 100}%; width:${width * 100}%; height:${height * 100}%`;
  let press, start;
  const report = (event) => {
    const box = zone.getBoundingClientRect();
    const now = [(event.clientX - box.left) / box.width, (box.bottom - event.clientY) / box.height];
    if (event.type === "pointerdown") [press, start] = [Date.now(), now];
    model.set("pointer", { which, press, start, now });
    model.save_changes();
  };
  zone.onpointerdown = (event) => {
    if (event.button !== 0) return;
    event.preventDefault();
    zone.setPointerCapture(event.pointerId); // keeps the drag going beyond the edge of the panel
    report(event);
  };
  zone.onpointermove = (event) => zone.hasPointerCapture(event.pointerId) && report(event);
}

// ipywidgets leaves a slider's handle without a name, so a screen reader would only say "slider".
function nameSliders(figure) {
  for (const slider of figure?.querySelectorAll(".widget-slider") ?? []) {
    const name = slider.querySelector("label").textContent;
    slider.querySelector("[role=slider]")?.setAttribute("aria-label", name);
  }
}

function render({ model, el }) {
  const stack = add(el, "div", "descent-picture", { role: "img", ariaLabel: model.get("about") });
  add(stack, "img", "", { src: model.get("backdrop"), alt: "", draggable: false });
  // A shadow root keeps the SVG's ids and styles from reaching the page, or another figure.
  const moving = add(stack, "div", "descent-moving").attachShadow({ mode: "open" });
  add(moving, "style", "", { textContent: "svg { width: 100%; height: auto }" });
  const layer = add(moving, "div", "");
  model.get("zones").forEach((zone, which) => addDragZone(stack, model, zone, which));
  const verdict = add(el, "div", "descent-verdict", { role: "status" });
  const numbers = add(el, "div", "descent-numbers");

  const show = () => {
    const frame = model.get("frame");
    layer.innerHTML = frame.svg;
    if (verdict.textContent !== frame.verdict) verdict.textContent = frame.verdict;
    numbers.replaceChildren();
    for (const textContent of frame.numbers) add(numbers, "span", "", { textContent });
  };
  model.on("change:frame", show);
  show();

  const onScreen = new ResizeObserver(() => nameSliders(el.closest(".descent-figure")));
  onScreen.observe(stack);
  return () => onScreen.disconnect();
}

export default { render };
