// A plain text area. The site lends `loadEditor`, and there the first use brings the real editor.
export default {
  /** @param {ViewContext} context */
  render({ model, el, signal, loadEditor }) {
    el.innerHTML = model.get("art");
    el.dataset.lmSuppressShortcuts = "true";
    const area = el.querySelector("textarea");
    let editor;

    const onChange = (code) => {
      model.set("code", code);
      model.save_changes();
      const detail = { label: model.get("description"), shown: () => model.get("code") };
      el.dispatchEvent(new CustomEvent("input", { detail })); // for keeper.js
    };
    const onRun = () => model.send({ code: editor?.getText() ?? area.value });
    area.oninput = () => onChange(area.value);
    area.onkeydown = (event) => {
      event.stopPropagation();
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey || event.shiftKey)) return;
      event.preventDefault();
      onRun();
    };

    function show() {
      const code = model.get("code");
      if (area.value !== code) area.value = code;
      area.readOnly = model.get("locked");
      area.rows = code.split("\n").length;
      editor?.setText(code);
      editor?.lock(model.get("locked"));
      editor?.markLine(model.get("blamed") || null);
      if (model.get("blamed")) upgrade();
    }

    // If the editor does not come, the text area goes on serving.
    async function upgrade() {
      const module = await loadEditor?.().catch(console.warn);
      if (!module || editor) return;
      const focused = document.activeElement === area;
      const selection = { anchor: area.selectionStart, head: area.selectionEnd };
      editor = module.createEditor({
        parent: el,
        text: area.value,
        label: area.getAttribute("aria-label"),
        selection,
        onChange,
        onRun,
      });
      signal.addEventListener("abort", editor.destroy);
      if (focused) editor.focus(); // before the area goes, or a phone would put its keyboard away
      area.remove();
      show();
    }
    // A press moves the cursor only after it has given the focus.
    let pressed = false;
    area.addEventListener("pointerdown", () => pressed = true);
    area.addEventListener("blur", () => pressed = false);
    area.onfocus = () => pressed || upgrade();
    area.onclick = upgrade;

    for (const trait of ["code", "blamed", "locked"]) model.on(`change:${trait}`, show);
    show();
  },
};
