// The plain messages for what can go wrong, other than the core's own refusals.

/** @import { Failure } from "./types.js" */

/**
 * @param {unknown} cause
 * @returns {Failure}
 */
export function loadFailure(cause) {
  const message = "The tracer could not be loaded. Check your connection and try again.";
  return { code: "load", message, detail: String(cause), fatal: true };
}

/**
 * @param {string} message
 * @returns {Failure}
 */
function refusal(message) {
  return { code: "input", message, detail: "", fatal: false };
}

/** A failure that the worker's own code found, and has put into words. */
export class Explained extends Error {
  /** @param {Failure} failure */
  constructor(failure) {
    super(failure.message);
    this.failure = failure;
  }
}

/** @param {string} message Lower case, as it follows the file's name. */
export const refused = (message) => new Explained(refusal(message));

/**
 * Wait for a part of the site that loads on demand.
 * @template T
 * @param {Promise<T>} loading
 */
export const loaded = (loading) =>
  loading.catch((cause) => {
    throw new Explained(loadFailure(cause));
  });

/**
 * @param {string} detail
 * @returns {Failure}
 */
export function crash(detail) {
  const message = "The tracer stopped twice on this. Your ink is unchanged. Try a smaller picture.";
  return { code: "internal", message, detail, fatal: true };
}

/**
 * Explain an error that a job threw, in Python or in JavaScript.
 * @param {Error & { type?: string }} error
 * @returns {Failure}
 */
export function explain(error) {
  if (error instanceof Explained) return error.failure;
  if (error.type === "UpwriteError") {
    // Pyodide's message is the whole traceback, which ends with the exception's name and text.
    return refusal(error.message.replace(/^.*\n[\w.]*UpwriteError: /s, "").trim());
  }
  if (error.type === "DownloadError") return loadFailure(error);
  if (error.name === "NotReadableError" || error.name === "NotFoundError") {
    return refusal("The file could not be read. It may have been moved or changed: open it again.");
  }
  const outOfMemory =
    error.type?.endsWith("MemoryError") ?? /allocation failed|out of memory/i.test(error.message);
  const message = outOfMemory
    ? "There is not enough memory to trace this. Try a smaller picture."
    : "Something went wrong inside Upwrite. Your ink is unchanged.";
  // WebAssembly memory never shrinks, so only a new worker gives it back.
  return { code: "internal", message, detail: String(error), fatal: outOfMemory };
}
