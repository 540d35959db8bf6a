// Turns rows of samples into a picture, reducing it as it goes, so that a large one is never held whole.
import { reduction, upright } from "./picture.js";

/** @import { Ask, Decoded, SampleLayout } from "./types.js" */
/** @typedef {Uint16Array | Float32Array} Row */

const ROWS_PER_BEAT = 256; // an empty message tells the page that the worker has not stalled

/**
 * @param {Iterable<Row>} samples
 * @param {SampleLayout} layout
 * @param {Ask} ask
 * @returns {Decoded}
 */
export function pictureFrom(samples, layout, ask) {
  const { width, height, model, alpha, bits, millimetres } = layout;
  const { scale, columns, rows } = reduction(width, height);
  const isGrey = (model === "grey" || model === "inverted") && !alpha;
  const pixels = new ImageData(columns, rows);
  // Greys wait for their range to be known.
  const levels = isGrey ? new (bits > 8 ? Float32Array : Uint8ClampedArray)(columns * rows) : pixels.data;

  const reduce = (/** @type {Iterable<Row>} */ all, /** @type {number} */ channels) =>
    scale > 1 ? reduced(all, channels, scale, columns) : all;
  // Reducing first leaves less to colour, but a palette's numbers cannot be averaged.
  const coloured =
    model === "palette"
      ? reduce(rgbaRows(samples, layout), 4)
      : (isGrey ? greyRows : rgbaRows)(reduce(samples, layout.samples), { ...layout, width: columns });
  let at = 0;
  for (const row of coloured) {
    ask.stopIfCancelled();
    if (at % (ROWS_PER_BEAT * row.length) === 0) postMessage({});
    if (at < levels.length) levels.set(row, at);
    at += row.length;
  }
  if (isGrey) paintGreys(pixels, levels, model === "inverted");
  return upright({ pixels, scale, size: [width, height], millimetres }, layout.orientation);
}

/**
 * @param {Iterable<Row>} rows
 * @param {SampleLayout} layout
 */
function* greyRows(rows, { width, samples, bits }) {
  const [grey, gain] = [new Float32Array(width), bits < 8 ? 255 / (2 ** bits - 1) : 1];
  for (const row of rows) {
    for (let x = 0; x < width; x++) grey[x] = gain * row[x * samples];
    yield grey;
  }
}

/**
 * @param {Iterable<Row>} rows
 * @param {SampleLayout} layout
 */
function* rgbaRows(rows, { width, samples, bits, model, alpha, palette }) {
  const [rgba, full] = [new Float32Array(4 * width), 2 ** bits - 1];
  const alphaAt = model === "cmyk" ? 4 : model === "rgb" ? 3 : 1;
  for (const row of rows) {
    for (let x = 0, at = 0; x < width; x++, at += samples) {
      const opacity = alpha ? row[at + alphaAt] / full : 1;
      const gain = 255 / full / (alpha === "premultiplied" ? opacity || 1 : 1);
      for (let channel = 0; channel < 3; channel++) {
        let level;
        if (model === "rgb") level = row[at + channel] * gain;
        else if (model === "palette") level = palette?.[channel * (full + 1) + row[at]] ?? 0;
        else if (model === "cmyk") level = (full - row[at + channel]) * (1 - row[at + 3] / full) * gain;
        else level = (model === "grey" ? row[at] : full - row[at]) * gain;
        rgba[4 * x + channel] = level;
      }
      rgba[4 * x + 3] = 255 * opacity;
    }
    yield rgba;
  }
}

/**
 * Rows whose pixels are each the mean of the square, `scale` wide, that they cover.
 * @param {Iterable<Row>} rows
 * @param {number} channels
 * @param {number} scale
 * @param {number} columns
 */
function* reduced(rows, channels, scale, columns) {
  /** @type {Float32Array | undefined} */
  let tall;
  let covered = 0;
  for (const row of rows) {
    tall ??= new Float32Array(row.length);
    const share = Math.min(1, scale - covered);
    for (let i = 0; i < row.length; i++) tall[i] += share * row[i];
    covered += 1;
    if (covered < scale) continue;
    yield narrowed(tall, channels, scale, columns, scale);
    covered -= scale;
    for (let i = 0; i < row.length; i++) tall[i] = covered * row[i];
  }
  if (tall && covered > 0) yield narrowed(tall, channels, scale, columns, covered);
}

/**
 * @param {Float32Array} sums Of `depth` rows.
 * @param {number} channels
 * @param {number} scale
 * @param {number} columns
 * @param {number} depth
 */
function narrowed(sums, channels, scale, columns, depth) {
  const row = new Float32Array(columns * channels);
  for (let column = 0; column < columns; column++) {
    const [left, right] = [column * scale, Math.min((column + 1) * scale, sums.length / channels)];
    for (let x = Math.floor(left); x < right; x++) {
      const share = (Math.min(x + 1, right) - Math.max(x, left)) / (right - left) / depth;
      for (let c = 0; c < channels; c++) row[column * channels + c] += share * sums[x * channels + c];
    }
  }
  return row;
}

/**
 * Deep greys run from zero to the brightest, as in the library, since scanners seldom fill all their bits.
 * @param {ImageData} pixels
 * @param {Float32Array | Uint8ClampedArray} levels
 * @param {boolean} isInverted
 */
function paintGreys({ data }, levels, isInverted) {
  let [low, high] = [0, 255];
  if (levels instanceof Float32Array) {
    high = -Infinity;
    for (let i = 0; i < levels.length; i++) {
      if (levels[i] < low) low = levels[i];
      if (levels[i] > high) high = levels[i];
    }
  }
  // Rounded just as NumPy's float32 is, since one level can tip a close decision of the tracer.
  const gain = Math.fround(255 / (high - low || 1));
  for (let i = 0; i < levels.length; i++) {
    const level = Math.fround(gain * (isInverted ? high - levels[i] : levels[i] - low));
    data[4 * i] = data[4 * i + 1] = data[4 * i + 2] = Math.floor(Math.fround(level + 0.5));
    data[4 * i + 3] = 255;
  }
}
