// The site's side of anywidget. The library's own gives up on a widget after two seconds, needs a
// recent browser, and does not say when a view is drawn. Here a view is drawn when `render` returns.
import { make } from "./page.js";

let editorTries = 0;
// A browser remembers a module that failed, so each new try has a new address.
const loadEditor = () =>
  import(editorTries ? `./editor.js?try=${editorTries}` : "./editor.js").catch((error) => {
    editorTries += 1;
    throw error;
  });

const styles = new Set();
function addStyle(textContent) {
  if (!textContent || styles.has(textContent)) return;
  styles.add(textContent);
  document.head.append(make("style", { textContent }));
}

/** Run a widget's script, which Python sends as text, once for all its views. */
async function load(model) {
  addStyle(model.get("_css"));
  const address = URL.createObjectURL(new Blob([model.get("_esm")], { type: "text/javascript" }));
  const module = await import(address).finally(() => URL.revokeObjectURL(address));
  const exported = module.default ?? module;
  const widget = typeof exported === "function" ? await exported() : exported;
  await widget.initialize?.({ model });
  return widget;
}

/** The module that the widget manager loads under the name anywidget. */
export function anywidget({ DOMWidgetModel, DOMWidgetView }) {
  class AnyModel extends DOMWidgetModel {}

  class AnyView extends DOMWidgetView {
    #life = new AbortController();

    async render() {
      const { model, el } = this, { signal } = this.#life;
      const widget = await (model.loaded ??= load(model));
      // What a view listens to ends with the view.
      const own = Object.create(null);
      for (const method of ["get", "set", "save_changes", "send"]) {
        own[method] = model[method].bind(model);
      }
      own.on = (event, listener) => this.listenTo(model, event, listener);
      own.off = (event, listener) => this.stopListening(model, event, listener);
      const cleanUp = await widget.render?.({ model: own, el, signal, loadEditor });
      if (typeof cleanUp === "function") signal.addEventListener("abort", cleanUp);
    }

    remove() {
      this.#life.abort();
      return super.remove();
    }
  }

  return { AnyModel, AnyView };
}
