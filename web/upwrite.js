// Upwrite's engine, usable from any page. Python runs in a worker that starts on first use.
import { request } from "./engine/client.js";

/** @import { Drawing, Options, PenInput } from "./engine/types.js" */

export { UpwriteError } from "./engine/client.js";

/**
 * Trace a picture, a file of points or pen samples into strokes. A saved Upwrite JSON file is read back.
 * @param {Blob | PenInput} source
 * @param {Options} [options]
 * @returns {Promise<Drawing>}
 */
export async function trace(source, options = {}) {
  const layers = options.onLayer !== undefined;
  if (source instanceof Blob) {
    const name = source instanceof File ? source.name : "file";
    return JSON.parse(await request({ kind: "file", file: source, name, layers }, options));
  }
  if (!Array.isArray(source?.strokes)) {
    throw new TypeError("trace() takes a File, a Blob, or { strokes, penWidth, width, height }.");
  }
  return JSON.parse(await request({ kind: "pen", pen: source, layers }, options));
}

/**
 * The text of a drawing in the format that a file extension names.
 * @param {Drawing} drawing
 * @param {".svg" | ".json"} extension
 * @param {Options} [options]
 */
export function exportDrawing(drawing, extension, options = {}) {
  return request({ kind: "export", json: JSON.stringify(drawing), extension }, options);
}

/**
 * Download and start Python ahead of the first trace.
 * @param {Options} [options]
 */
export async function preload(options = {}) {
  await request({ kind: "preload" }, options);
}
