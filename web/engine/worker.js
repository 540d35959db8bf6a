// Runs jobs in Python, a step at a time, so that a cancel is heard between steps.
import { explain, loadFailure } from "./failures.js";
import { decodePicture } from "./picture.js";
import { startPython } from "./python.js";

/** @import { PyGenerator } from "pyodide/ffi" */
/** @import { Job, PenInput, Reply, Request } from "./types.js" */
/** @typedef {(reply: Reply, transfer?: Transferable[]) => void} Send */

/** The jobs that somebody still waits for. @type {Set<number>} */
const wanted = new Set();

const python = startPython((progress) => {
  for (const id of wanted) postMessage({ id, progress: { stage: "loading", progress } });
}).catch((error) => {
  postMessage({ failure: loadFailure(error) });
  return /** @type {Promise<never>} */ (new Promise(() => {})); // the page now ends this worker
});

self.onmessage = async (/** @type {MessageEvent<Request>} */ { data: request }) => {
  const { id } = request;
  if ("cancel" in request) return void wanted.delete(id);

  /** @type {Send} */
  const send = (reply, transfer = []) => postMessage({ id, ...reply }, { transfer });
  wanted.add(id);
  try {
    await run(request.job, send, () => wanted.has(id));
  } catch (error) {
    send({ failure: explain(/** @type {Error} */ (error)) });
  } finally {
    wanted.delete(id);
  }
};

/**
 * @param {Job} job
 * @param {Send} send
 * @param {() => boolean} isWanted
 */
async function run(job, send, isWanted) {
  // Decoding needs no Python, so it overlaps the download.
  const picture = job.kind === "file" ? await decodePicture(job.file) : undefined;
  if (picture) send({ layer: { stage: "picture", width: picture.width, height: picture.height } });
  const bridge = await python;
  await breathe();
  if (!isWanted()) return;

  if (job.kind === "preload") return send({ result: "" });
  if (job.kind === "export") return send({ result: bridge.call("export", job.json, job.extension) });

  let steps;
  if (job.kind === "pen") {
    const { strokes, penWidth, width, height } = job.pen;
    steps = bridge.call("trace_pen", ...flatten(strokes), penWidth, width, height, job.layers);
  } else if (picture) {
    const { pixels, scale } = picture;
    steps = bridge.call("trace_picture", pixels.data, pixels.width, pixels.height, job.layers, scale);
  } else {
    steps = bridge.call("trace_file", new Uint8Array(await job.file.arrayBuffer()), job.name, job.layers);
  }
  await relay(steps, job.layers, send, isWanted);
}

/**
 * Step a trace's generator, and pass on what it yields.
 * @param {PyGenerator} steps
 * @param {boolean} withLayers
 * @param {Send} send
 * @param {() => boolean} isWanted
 */
async function relay(steps, withLayers, send, isWanted) {
  try {
    while (isWanted()) {
      const step = steps.next().value;
      const { progress, ...layer } = step.toJs({
        dict_converter: Object.fromEntries,
        create_pyproxies: false,
      });
      step.destroy();
      send({ progress: { stage: layer.stage, progress } });
      if (layer.stage === "strokes") return send({ result: layer.json });
      if (withLayers) {
        const arrays = Object.values(layer).filter(ArrayBuffer.isView);
        send(
          { layer },
          arrays.map((array) => /** @type {ArrayBuffer} */ (array.buffer)),
        );
      }
      await breathe();
    }
  } finally {
    steps.destroy();
  }
}

/**
 * All coordinates in one array, and where each stroke starts, counted in points.
 * @param {PenInput["strokes"]} strokes
 */
function flatten(strokes) {
  const offsets = new Uint32Array(strokes.length + 1);
  for (const [index, stroke] of strokes.entries()) offsets[index + 1] = offsets[index] + stroke.length;
  return [Float64Array.from(strokes.flat(2)), offsets];
}

/** Let waiting messages in. A timer would do too, but browsers delay repeated timers. */
function breathe() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}
