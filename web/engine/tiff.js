// Decodes a page of a TIFF. UTIF only decompresses it: its own layout garbles planes and deep samples.
import UTIF from "../vendor/utif.js";
import { refused } from "./failures.js";
import { expandLzw } from "./lzw.js";
import { pictureFrom } from "./samples.js";

/** @import { Ask, TiffLayout } from "./types.js" */

const codecs = /** @type {any} */ (UTIF).decode;
// Put at the end of a block beforehand. If it is still there, the compressed data ran out.
const END_MARK = [0xa5, 0x3c, 0x96, 0x5a, 0xe1, 0x0f];
const REVERSED = Uint8Array.from({ length: 256 }, (_, byte) =>
  Number.parseInt([...byte.toString(2).padStart(8, "0")].reverse().join(""), 2),
);

// The fax decoders stop in silence at a damaged row, so the rows that they write are counted.
let faxRows = 0;
const writeFaxRow = codecs._writeBits;
codecs._writeBits = (/** @type {unknown[]} */ ...row) => {
  faxRows++;
  writeFaxRow(...row);
};

const damaged = () => refused("the TIFF's pixels are damaged or cut short. Save it again as PNG.");

/**
 * @param {Uint8Array} data
 * @param {Ask} ask
 * @returns {Promise<number>}
 */
export const countPages = (data, ask) => ask("tiff_pages", { data });

/**
 * @param {Uint8Array} data
 * @param {number | undefined} page
 * @param {Ask} ask
 */
export async function decodePage(data, page, ask) {
  const layout = await ask("tiff_page", { data, page });
  return pictureFrom(sampleRows(data, layout), layout, ask);
}

/**
 * Each row's samples, pixel by pixel. The same array is filled each time.
 * @param {Uint8Array} data
 * @param {TiffLayout} layout
 */
function* sampleRows(data, layout) {
  const { width, height, blockWidth, blockHeight, samples, planes, bits, number } = layout;
  const [across, down] = [Math.ceil(width / blockWidth), Math.ceil(height / blockHeight)];
  const perPixel = samples / planes;
  const rowBytes = Math.ceil((blockWidth * perPixel * bits) / 8);
  const row = new Float32Array(width * samples);
  // Sums of differences wrap around at the samples' own width.
  /** @type {Uint8Array} */
  const line = new /** @type {any} */ (globalThis)[`${number}${Math.max(bits, 8)}Array`](
    blockWidth * perPixel,
  );

  for (let band = 0; band < down; band++) {
    const rows = Math.min(blockHeight, height - band * blockHeight);
    const blocks = Array.from({ length: planes * across }, (_, i) => {
      const index = (Math.floor(i / across) * down + band) * across + (i % across);
      return decompressed(data, layout, index, rowBytes, rows);
    });
    for (let y = 0; y < rows; y++) {
      for (const [i, block] of blocks.entries()) {
        unpack(block.subarray(y * rowBytes, (y + 1) * rowBytes), line, layout);
        if (layout.predicted) for (let at = perPixel; at < line.length; at++) line[at] += line[at - perPixel];
        const [plane, left] = [Math.floor(i / across), (i % across) * blockWidth];
        const count = Math.min(blockWidth, width - left) * perPixel;
        if (planes === 1) row.set(line.subarray(0, count), left * samples);
        else for (let x = 0; x < count; x++) row[(left + x) * samples + plane] = line[x];
      }
      yield row;
    }
  }
}

/**
 * @param {Uint8Array} bytes
 * @param {Uint8Array} line Or an array of the samples' own type.
 * @param {TiffLayout} layout
 */
function unpack(bytes, line, { bits, littleEndian }) {
  if (bits < 8) {
    const mask = (1 << bits) - 1;
    for (let i = 0, at = 0; i < line.length; i++, at += bits)
      line[i] = (bytes[at >> 3] >> (8 - bits - (at & 7))) & mask;
    return;
  }
  const target = new Uint8Array(line.buffer);
  if (littleEndian || bits === 8) target.set(bytes);
  else for (let i = 0, last = bits / 8 - 1; i < bytes.length; i++) target[i ^ last] = bytes[i];
}

/**
 * @param {Uint8Array} data
 * @param {TiffLayout} layout
 * @param {number} index
 * @param {number} rowBytes
 * @param {number} rows Those that lie inside the picture.
 */
function decompressed(data, layout, index, rowBytes, rows) {
  const { codec, compression, blockWidth, blockHeight, jpegTables } = layout;
  const [start, needed] = [layout.starts[index], rows * rowBytes];
  let stored = data.subarray(start, start + layout.sizes[index]);
  if (layout.reversedBits) stored = stored.map((byte) => REVERSED[byte]);
  if (codec === "none") {
    if (stored.length < needed) throw damaged();
    return stored;
  }
  const block = new Uint8Array(blockHeight * rowBytes);
  const mark = codec === "fax" || needed < END_MARK.length ? [] : END_MARK;
  block.set(mark, needed - mark.length);
  const tags = {
    t259: [compression],
    t262: [2],
    t292: [layout.faxOptions],
    t347: jpegTables[0] && jpegTables,
  };
  faxRows = 0;
  try {
    if (codec === "lzw") expandLzw(stored, block);
    else
      codecs._decompress(
        tags,
        [],
        stored.slice(),
        0,
        stored.length,
        compression,
        block,
        0,
        1,
        blockWidth,
        rows,
      );
  } catch {
    throw damaged();
  }
  const isMarked = mark.length > 0 && mark.every((byte, i) => block[needed - mark.length + i] === byte);
  if (isMarked || (codec === "fax" && faxRows < rows)) throw damaged();
  return block;
}
