// Lets a running cell report progress and hear Stop, in a worker that is too busy for messages.
const EVERY = 200; // milliseconds
const SIGINT = 2;

/** @param {import("./pyodide.js").Pyodide} python */
export function lookout(python) {
  let due = Infinity, looks = 0;
  // Python reads this "buffer" very often. Now and then it finds a signal, and calls its handler.
  const timer = {
    get 0() {
      // The clock is slow to read, so only every 64th look does so.
      if (++looks % 64 || performance.now() < due) return 0;
      due = performance.now() + EVERY;
      return SIGINT;
    },
    set 0(_) {/* Python clears the signal, and there is nothing to clear */},
  };
  return {
    watch(watching) {
      due = performance.now() + EVERY;
      python.setInterruptBuffer(watching ? timer : undefined);
    },
    // A static host allows no shared memory. So the page says Stop by revoking a blob's address.
    revoked(address) {
      const request = new XMLHttpRequest();
      try {
        request.open("GET", address, false);
        request.send();
        return request.status !== 200;
      } catch {
        return true;
      }
    },
  };
}
