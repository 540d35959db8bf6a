// Stops Python in the middle of a long step, when the worker can hear no message.
// Shared memory would need headers that GitHub Pages cannot send. So the page holds a blob: address for as long
// as it wants a job, and the buffer that Python reads for signals is a getter that tries that address.

/** @import { PyodideAPI } from "pyodide" */

const SIGINT = 2;
const ASK_EVERY_MS = 50;
const SIGNAL_EVERY_MS = 1; // python/jobs.py ignores a signal that comes at a bad moment

/**
 * Run a step of a job. It throws Python's `Interrupted` if the address stops answering.
 * @template T
 * @param {PyodideAPI} pyodide
 * @param {string | undefined} address
 * @param {() => T} step
 */
export function interruptibly(pyodide, address, step) {
  if (!address) return step();
  let due = performance.now() + ASK_EVERY_MS;
  let isWanted = true;
  /** @type {any} */
  const buffer = {
    get 0() {
      const now = performance.now();
      if (now < due) return 0;
      isWanted &&= answers(address);
      due = performance.now() + (isWanted ? ASK_EVERY_MS : SIGNAL_EVERY_MS);
      return isWanted ? 0 : SIGINT;
    },
    set 0(_) {},
  };
  pyodide.setInterruptBuffer(buffer);
  try {
    return step();
  } finally {
    pyodide.setInterruptBuffer(/** @type {any} */ (undefined));
  }
}

/** @param {string} address */
function answers(address) {
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  try {
    request.send();
  } catch {}
  return request.status === 200;
}
