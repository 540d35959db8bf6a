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
export function refusal(message) {
  return { code: "input", message, detail: "", fatal: false };
}

/**
 * Explain an error that a job threw, in Python or in JavaScript.
 * @param {Error & { type?: string, pyodide_fatal_error?: boolean }} error
 * @returns {Failure}
 */
export function explain(error) {
  if (error.type === "UpwriteError") {
    // Pyodide's message is the whole traceback, which ends with the exception's name and text.
    return refusal(error.message.replace(/^.*\n[\w.]*UpwriteError: /s, "").trim());
  }
  if (error.name === "NotReadableError" || error.name === "NotFoundError") {
    return refusal("The file could not be read. It may have been moved or changed: open it again.");
  }
  const outOfMemory = error.type?.endsWith("MemoryError") ?? false;
  const message = outOfMemory
    ? "There is not enough memory to trace this. Try a smaller picture."
    : "Something went wrong inside Upwrite. Your ink is unchanged.";
  // WebAssembly memory never shrinks, so only a new worker gives it back.
  const fatal = outOfMemory || Boolean(error.pyodide_fatal_error);
  return { code: "internal", message, detail: String(error), fatal };
}
