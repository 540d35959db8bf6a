// The page's end of the worker: one promise for each job, cancelled through an AbortSignal.
import { loadFailure } from "./failures.js";

/** @import { Failure, Job, Options, Reply } from "./types.js" */

/** Why a job failed. `message` is fit to show to a user; `cause` holds any traceback. */
export class UpwriteError extends Error {
  /** @param {Failure} failure */
  constructor({ code, message, detail }) {
    super(message, { cause: detail });
    this.name = "UpwriteError";
    this.code = code;
  }
}

/** @type {Worker | undefined} */
let worker;
/** @type {Map<number, (reply: Reply) => void>} */
const listeners = new Map();
let lastId = 0;

function startWorker() {
  const started = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  started.onmessage = ({ data }) => {
    if (data.failure?.fatal) abandonWorker(data.failure);
    else listeners.get(data.id)?.(data);
  };
  started.onerror = (event) => abandonWorker(loadFailure(event.message ?? "The worker did not load."));
  return started;
}

/**
 * Fail every job. The next one gets a new worker, because a worker remembers its failed imports.
 * @param {Failure} failure
 */
function abandonWorker(failure) {
  worker?.terminate();
  worker = undefined;
  for (const listener of [...listeners.values()]) listener({ failure });
}

/**
 * @param {Job} job
 * @param {Options} options
 * @returns {Promise<string>}
 */
export function request(job, { signal, onProgress, onLayer }) {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const id = ++lastId;
    worker ??= startWorker();
    worker.postMessage({ id, job });

    const forget = () => {
      listeners.delete(id);
      signal?.removeEventListener("abort", cancel);
    };
    const cancel = () => {
      forget();
      worker?.postMessage({ id, cancel: true });
      reject(signal?.reason);
    };
    signal?.addEventListener("abort", cancel);
    listeners.set(id, (reply) => {
      if ("progress" in reply) return onProgress?.(reply.progress);
      if ("layer" in reply) return onLayer?.(reply.layer);
      forget();
      if ("result" in reply) resolve(reply.result);
      else reject(new UpwriteError(reply.failure));
    });
  });
}
