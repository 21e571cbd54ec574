// Shows what Python draws, and reports drags. All the drawing and all the maths happen in Python.

const MOVING_STYLE = `svg { width: 100%; height: auto }
text { font-family: var(--descent-font,) "DejaVu Sans", sans-serif !important }`;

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

// Two repairs to ipywidgets' sliders. Their handles have no name for a screen reader. And in continuous mode they
// round any value that was typed or set by Python to a notch, and send that back: so use it only during a drag.
function repairSliders(figure, models) {
  figure.querySelectorAll(".widget-slider").forEach((slider, k) => {
    slider.querySelector("[role=slider]").ariaLabel = models[k].get("description");
    const follow = () => {
      models[k].set("continuous_update", true);
      const release = () => (models[k].set("continuous_update", false), models[k].save_changes());
      addEventListener("pointerup", release, { capture: true, once: true });
    };
    slider.querySelector(".slider-container").addEventListener("pointerdown", follow, { capture: true });
  });
}

// Replace only the parts that differ, so that the browser repaints as little as it can.
function patch(shown, svg) {
  const fresh = document.createRange().createContextualFragment(svg).firstElementChild;
  const old = shown.firstElementChild;
  if (!fresh || old?.childElementCount !== fresh.childElementCount) return shown.replaceChildren(fresh ?? "");
  [...fresh.children].forEach((part, k) => part.isEqualNode(old.children[k]) || old.children[k].replaceWith(part));
}

// The browser may have no Chinese font either. Ask Python for ours, once for the whole page.
function lendFont(model, text) {
  if (globalThis.descentFont || !/\p{Script=Han}/u.test(text)) return;
  globalThis.descentFont = true;
  model.on("msg:custom", async (message, [font]) => {
    document.fonts.add(await new FontFace("Course Chinese", font).load());
    // Put first, and only now, or Chromium lets the words already on the page keep their empty boxes.
    document.documentElement.style.setProperty("--descent-font", '"Course Chinese",');
  });
  model.send({ wanted: "font" });
}

async function render({ model, el }) {
  const stack = add(el, "div", "descent-picture", { role: "img", ariaLabel: model.get("about") });
  add(stack, "img", "", { src: model.get("backdrop"), alt: "", draggable: false });
  // A shadow root keeps the SVG's ids and styles from reaching the page, or another figure.
  const moving = add(stack, "div", "descent-moving").attachShadow({ mode: "open" });
  add(moving, "style", "", { textContent: MOVING_STYLE });
  const layer = add(moving, "div", "");
  model.get("zones").forEach((zone, which) => addDragZone(stack, model, zone, which));
  const verdict = add(el, "div", "descent-verdict", { role: "status" });
  const numbers = add(el, "div", "descent-numbers");

  const show = () => {
    const frame = model.get("frame");
    patch(layer, frame.svg);
    if (verdict.textContent !== frame.verdict) verdict.textContent = frame.verdict;
    numbers.replaceChildren();
    for (const textContent of frame.numbers) add(numbers, "span", "", { textContent });
  };
  model.on("change:frame", show);
  show();

  const sliders = await Promise.all(model.get("sliders").map((id) => model.widget_manager.get_model(id)));
  const onScreen = new ResizeObserver(() => {
    if (!el.isConnected) return;
    const figure = el.closest(".descent-figure");
    repairSliders(figure, sliders);
    lendFont(model, figure.textContent + layer.textContent);
    // Or JupyterLab would take the arrow keys in a menu as a wish to change cells.
    const menus = (figure.closest(".descent-classroom") ?? figure).querySelectorAll("select");
    for (const menu of menus) menu.dataset.lmSuppressShortcuts = "true";
    onScreen.disconnect();
  });
  onScreen.observe(stack);
  return () => onScreen.disconnect();
}

export default { render };
