// The page's end of the line to the worker. Each request has a number, which its reply quotes.
export class Kernel {
  #worker;
  #waiting = new Map(); // how to settle each request that has no reply yet
  #count = 0;
  #backlog = [];
  #listener = (message) => this.#backlog.push(message);
  /** Hears each piece of a running cell's output. @type {(piece: Piece) => void} */
  onoutput = () => {};

  /** @param {{numpy: boolean, onfailure(why: string): void, onbusy(busy: boolean): void}} options */
  constructor({ numpy, onfailure, onbusy }) {
    this.onbusy = onbusy;
    const name = numpy ? "with-numpy" : "";
    this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module", name });
    this.#worker.onerror = (event) => onfailure(event.message ?? "the worker did not load");
    this.#worker.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.type === "failed") return onfailure(message.error);
      if (message.type === "output") return this.onoutput(message.piece);
      if (message.type === "fleets") {
        return dispatchEvent(new CustomEvent("fleets-moved", { detail: message.fleets }));
      }
      if (message.type !== "reply") return this.#listener(message);
      const { resolve, reject } = this.#waiting.get(message.parent);
      this.#waiting.delete(message.parent);
      this.onbusy(this.#waiting.size > 0);
      if (message.error) reject(new Error(message.error));
      else resolve(message.value);
    };
  }

  /**
   * Call a method of bridge.Kernel. The promise carries the request's number.
   * @template {keyof Bridge} Method
   * @param {Method} method
   * @param {Parameters<Bridge[Method]>} values
   * @returns {Promise<ReturnType<Bridge[Method]>> & {number: number}}
   */
  call(method, ...values) {
    const number = ++this.#count;
    const reply = new Promise((resolve, reject) => this.#waiting.set(number, { resolve, reject }));
    this.#worker.postMessage(JSON.stringify({ number, method, arguments: values }));
    this.onbusy(true);
    return Object.assign(reply, { number });
  }

  // Hear the widgets' messages, starting with those that came before anyone listened.
  listen(listener) {
    this.#listener = listener;
    this.#backlog.splice(0).forEach(listener);
  }

  stop() {
    this.#worker.terminate();
  }
}
