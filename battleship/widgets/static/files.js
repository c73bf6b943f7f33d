// A button that opens a file of the reader's for Python, or saves one that Python has written.
const PIECE = 1_000_000; // letters of base64 in one message

export default {
  /** @param {ViewContext} context */
  render({ model, el }) {
    el.innerHTML = model.get("art");
    const picker = Object.assign(document.createElement("input"), { type: "file", hidden: true });
    el.append(picker);
    let asked = false; // a widget can have several views, and only the one pressed should save

    el.querySelector("*").onclick = () => {
      if (model.get("opens")) return picker.click();
      asked = true;
      model.send({});
    };
    picker.onchange = () => {
      const reader = new FileReader();
      reader.onload = () => {
        // In pieces, as Jupyter drops the connection on a message of more than 10 MB.
        const data = String(reader.result).split(",")[1] ?? "";
        for (let at = 0; at === 0 || at < data.length; at += PIECE) {
          model.send({ data: data.slice(at, at + PIECE), more: at + PIECE < data.length });
        }
      };
      // One byte past the limit is enough for Python to refuse the file.
      if (picker.files.length) reader.readAsDataURL(picker.files[0].slice(0, model.get("limit")));
      picker.value = "";
    };
    model.on("msg:custom", ({ name, text }) => {
      if (!asked) return;
      asked = false;
      const href = URL.createObjectURL(new Blob([text]));
      Object.assign(document.createElement("a"), { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    });
  },
};
