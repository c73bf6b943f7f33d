// A live region must outlast its text, or screen readers miss the change.
export default {
  /** @param {ViewContext} context */
  render({ model, el }) {
    const line = document.createElement("p");
    line.setAttribute("role", "status");
    line.setAttribute("aria-atomic", "false");
    const warning = Object.assign(document.createElement("strong"), { className: "bs-warning" });
    const show = () => {
      warning.textContent = model.get("warning");
      const text = model.get("text"), said = line.textContent;
      // A line that is added is read out alone.
      if (!warning.textContent && text.startsWith(`${said}\n`)) {
        line.append(text.slice(said.length));
      } else line.replaceChildren(text, ...(warning.textContent ? [" ", warning] : []));
      line.classList.toggle("bs-error", model.get("error"));
    };
    for (const trait of ["text", "error", "warning"]) model.on(`change:${trait}`, show);
    show();
    el.append(line);
  },
};
