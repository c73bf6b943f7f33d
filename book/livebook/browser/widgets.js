// Connects Jupyter's own widget manager to the worker, in place of a server.
import { anywidget } from "./anywidget.js";

const address = (file) => new URL(file, import.meta.url).href;
const amd = (name) => new Promise((resolve, reject) => requirejs([name], resolve, reject));
const script = (file) =>
  new Promise((onload, reject) => {
    const onerror = () => reject(new Error(`${file} did not download`));
    document.head.append(
      Object.assign(document.createElement("script"), {
        src: address(file),
        async: false,
        onload,
        onerror,
      }),
    );
  });

let library;
async function loadLibrary() {
  await Promise.all([script("require.js"), script("libembed-amd.js")]);
  requirejs.config({ waitSeconds: 0 });
  define("anywidget", ["@jupyter-widgets/base"], anywidget);
  const [manager] = await Promise.all(["@jupyter-widgets/html-manager", "anywidget"].map(amd));
  // The controls call MathJax 2 for their labels, which hold no mathematics here.
  if (window.MathJax) {
    await MathJax.startup?.promise;
    MathJax.Hub ??= { Queue() {} };
  }
  return manager;
}

// Each message to or from Python, until it has had its effect.
const underWay = new Set();
function track(promise) {
  underWay.add(promise);
  promise.then(() => underWay.delete(promise));
  return promise;
}

// Wait until Python has answered what the views have sent so far, and they show the answers.
export async function settled() {
  await Promise.all(underWay);
  await Promise.all(underWay);
}

class Comm {
  target_name = "jupyter.widget";

  constructor(id, kernel) {
    this.comm_id = id;
    this.kernel = kernel;
    // Models are made asynchronously, so each message waits for the handler and the one before.
    this.settled = new Promise((resolve) => {
      this.listening = resolve;
    });
  }

  on_msg(handler) {
    this.handler = handler;
    this.listening();
  }
  on_close(handler) {
    this.closed = handler;
  }
  close() {}

  receive({ type, data, parent }) {
    const message = { content: { data }, parent_header: { msg_id: String(parent) }, buffers: [] };
    this.settled = this.settled.then(() =>
      (type === "comm_close" ? this.closed : this.handler)(message)
    ).catch(console.error);
    if (this.handler) track(this.settled);
  }

  send(data, callbacks) {
    const reply = this.kernel.call("deliver", this.comm_id, data);
    track(
      reply.catch(console.error).then(() =>
        callbacks?.iopub?.status?.({ content: { execution_state: "idle" } })
      ),
    );
    return String(reply.number);
  }
}

// Returns a function that draws the widget with some id into an element.
export async function connect(kernel) {
  const { HTMLManager } = await (library ??= loadLibrary());
  const manager = new HTMLManager({ loader: amd });
  const comms = new Map();
  underWay.clear(); // a worker that was stopped will never answer
  kernel.listen((message) => {
    if (message.type !== "comm_open") return comms.get(message.id).receive(message);
    const { id, data, metadata } = message;
    comms.set(id, new Comm(id, kernel));
    manager.handle_comm_open(comms.get(id), {
      content: { comm_id: id, data },
      metadata,
      buffers: [],
    });
  });
  return async (id, element) => {
    // Let queued updates land first, or a view would open on its defaults.
    await Promise.all([...comms.keys()].map((key) => manager.get_model(key)));
    await Promise.all([...comms.values()].map((comm) => comm.settled));
    const view = await manager.create_view(await manager.get_model(id));
    await manager.display_view(view, element);
    await drawn(view);
    await settled(); // a view may have sent what the browser kept
    // ipywidgets gives a slider's handle no spoken name.
    for (const handle of element.querySelectorAll(".bs-field [role=slider]")) {
      handle.ariaLabel = handle.closest(".bs-field").querySelector("label").textContent;
    }
  };
}

// Children draw some time after their parents. The manager hides a failure in a view of its own.
async function drawn(view) {
  if (view.generateErrorMessage) {
    throw new Error(`a view could not be drawn (${view.model.get("error")})`);
  }
  await Promise.all((await Promise.all(view.children_views?.views ?? [])).map(drawn));
  view.el.querySelector(":scope > .slider-container [role=slider]")?.setAttribute(
    "aria-label",
    view.model.get("description"),
  );
}
