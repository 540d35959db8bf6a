// Decodes a PNG of 16-bit grey. A browser keeps only the top 8 bits, which a scanner may have left dark.
import { pictureFrom } from "./samples.js";

/** @import { Ask } from "./types.js" */

/**
 * Nothing, if the file has transparency or is damaged, which the browser can better deal with.
 * @param {Uint8Array<ArrayBuffer>} data
 * @param {{ width: number, height: number }} size
 * @param {Ask} ask
 */
export async function decode(data, { width, height }, ask) {
  const [view, parts] = [new DataView(data.buffer), /** @type {Uint8Array<ArrayBuffer>[]} */ ([])];
  for (let at = 8; at + 12 <= data.length; at += 12 + view.getUint32(at)) {
    const name = String.fromCharCode(...data.subarray(at + 4, at + 8));
    if (name === "tRNS") return undefined;
    if (name === "IDAT") parts.push(data.subarray(at + 8, at + 8 + view.getUint32(at)));
  }
  const filtered = new Uint8Array((2 * width + 1) * height);
  let filled = 0;
  const write = (/** @type {Uint8Array} */ chunk) => {
    filtered.set(chunk, filled); // throws if there is too much
    filled += chunk.length;
  };
  const inflated = new Blob(parts).stream().pipeThrough(new DecompressionStream("deflate"));
  await inflated.pipeTo(new WritableStream({ write })).catch(() => (filled = 0));
  if (filled !== filtered.length || width * height === 0) return undefined;
  const orientation = await ask("orientation", { data });
  const layout = /** @type {const} */ ({ width, height, orientation, model: "grey", bits: 16, samples: 1 });
  return pictureFrom(rows(filtered, width), layout, ask);
}

/**
 * Each byte is stored as its difference from a guess; a row's first byte says which guess.
 * @param {Uint8Array} filtered
 * @param {number} width
 */
function* rows(filtered, width) {
  const samples = new Uint16Array(width);
  // Both start with a pixel of zeros, which lies left of the picture.
  let [above, line] = [new Uint8Array(2 * width + 2), new Uint8Array(2 * width + 2)];
  for (let at = 0; at < filtered.length; ) {
    const filter = filtered[at++];
    for (let i = 2; i < line.length; i++)
      line[i] = filtered[at++] + guess(filter, line[i - 2], above[i], above[i - 2]);
    for (let x = 0; x < width; x++) samples[x] = (line[2 * x + 2] << 8) | line[2 * x + 3];
    yield samples;
    [above, line] = [line, above];
  }
}

/** @type {(filter: number, left: number, up: number, corner: number) => number} */
function guess(filter, left, up, corner) {
  if (filter < 3) return filter === 0 ? 0 : filter === 1 ? left : up;
  if (filter === 3) return (left + up) >> 1;
  const [fromLeft, fromUp] = [Math.abs(up - corner), Math.abs(left - corner)];
  const fromCorner = Math.abs(left + up - 2 * corner);
  return fromLeft <= fromUp && fromLeft <= fromCorner ? left : fromUp <= fromCorner ? up : corner;
}
