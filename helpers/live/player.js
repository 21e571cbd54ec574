// Play, pause and single steps for one slider. The browser keeps the time, so a slow kernel only skips frames.

async function render({ model, el }) {
  const slider = await model.widget_manager.get_model(model.get("slider"));
  const names = model.get("names");
  let timer = null;

  const moveTo = (value) => {
    slider.set("value", Math.min(Math.max(value, slider.get("min")), slider.get("max")));
    slider.save_changes();
  };
  const moveBy = (steps) => moveTo(slider.get("value") + steps * slider.get("step"));
  const atEnd = () => slider.get("value") >= slider.get("max");
  const pause = () => {
    clearInterval(timer);
    timer = null;
    toggle.textContent = names.play;
  };
  const play = () => {
    if (atEnd()) moveTo(-Infinity);
    timer = setInterval(() => (moveBy(1), atEnd() && pause()), model.get("interval"));
    toggle.textContent = names.pause;
  };
  const button = (textContent, title, onclick) => {
    const properties = { textContent, title, ariaLabel: title, onclick, className: "jupyter-button" };
    return el.appendChild(Object.assign(document.createElement("button"), properties));
  };

  el.classList.add("descent-player");
  button("⇤", names.first, () => (pause(), moveTo(-Infinity)));
  button("−1", names.back, () => (pause(), moveBy(-1)));
  const toggle = button(names.play, "", () => (timer ? pause() : play()));
  button("+1", names.next, () => (pause(), moveBy(1)));
  model.on("msg:custom", pause);
  return pause;
}

export default { render };
