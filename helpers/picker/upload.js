// A button that sends one file to Python, or only its name if it is too large.

function render({ model, el }) {
  const button = Object.assign(document.createElement("button"), { textContent: model.get("label") });
  const input = Object.assign(document.createElement("input"), { type: "file", hidden: true });
  button.className = "jupyter-button";
  button.onclick = () => input.click();
  input.onchange = async () => {
    const [file] = input.files;
    model.send({ name: file.name }, undefined, file.size > model.get("limit") ? [] : [await file.arrayBuffer()]);
    input.value = "";  // or choosing the same file again would do nothing
  };
  el.append(button, input);

  // Keep JupyterLab from taking the arrow keys in the picker's menus.
  const onScreen = new ResizeObserver(() => {
    const menus = el.closest(".descent-picker")?.querySelectorAll("select") ?? [];
    for (const menu of menus) menu.dataset.lmSuppressShortcuts = "true";
  });
  onScreen.observe(el);
  return () => onScreen.disconnect();
}

export default { render };
