// Opens files for the worker. Pictures are decoded here, and every other kind is left to Python.
import { explain, loaded, refused } from "./failures.js";
import { sizeInHeader } from "./header.js";
import { decodeByBrowser, fewestChannels, fitsCanvas, rasterised } from "./picture.js";

/** @import { Ask, Decoded, FileFacts } from "./types.js" */

const HEAD = 1024; // bytes that tell a file's kind
/** The decoders of the kinds that have pages, which load on demand. */
const PAGED = { PDF: () => loaded(import("./pdf.js")), TIFF: () => loaded(import("./tiff.js")) };

/**
 * The jobs that are the worker's own, not the bridge's.
 * @type {Record<string, (args: any, ask: Ask) => Promise<any>>}
 */
export const FILE_JOBS = {
  inspect: ({ file }, ask) => naming(file, inspect(file, ask)),
  picture: ({ file, page, maxSide }, ask) => naming(file, bitmapOf(file, page, maxSide, ask)),
};

/**
 * A job's argument as bridge/sources.py takes it, if it is a file or pixels.
 * @param {any} value
 * @param {Ask} ask
 * @returns {Promise<{ size?: number[] } & Record<string, unknown> | undefined>}
 */
export async function opened(value, ask) {
  if (value?.kind === "pixels") {
    const { picture, millimetres } = value;
    const { pixels, scale, size } = rasterised(await createImageBitmap(picture));
    const [width, height] = size.map((side) => side * value.scale);
    return asSource({ pixels, scale: scale * value.scale, size: [width, height], millimetres });
  }
  const { file, page } = value instanceof Blob ? { file: value, page: undefined } : (value ?? {});
  if (!(file instanceof Blob)) return undefined;
  const { picture, data } = await naming(file, read(file, page, ask));
  const name = nameOf(file);
  return picture ? { ...asSource(picture), name, ...(data && { data }) } : { kind: "file", name, data, page };
}

/** @param {Decoded} picture */
function asSource({ pixels: { data, width, height }, ...rest }) {
  return { kind: "picture", samples: fewestChannels(data), width, height, ...rest };
}

/**
 * A file's picture, if it is one, and its bytes, if Python has anything left to read in them.
 * @param {Blob} file
 * @param {number | undefined} page
 * @param {Ask} ask
 * @returns {Promise<{ picture?: Decoded, data?: Uint8Array }>}
 */
async function read(file, page, ask) {
  const header = await sizeInHeader(file);
  if (!header || !fitsCanvas(header.width, header.height) || (page ?? 1) !== 1) {
    const { kind } = await kindOf(file, ask);
    if (kind === "PDF" || kind === "TIFF") {
      return { picture: await (await PAGED[kind]()).decodePage(await bytesOf(file), page, ask) };
    }
    await ask("page_number", { name: kind, count: 1, page });
    if (header) await ask("admit", { width: header.width, height: header.height });
  }
  const data = await bytesOf(file);
  const deep =
    header?.isDeepGrey && (await (await loaded(import("./deep-png.js"))).decode(data, header, ask));
  return { picture: deep || (await decodeByBrowser(data, ask)), data };
}

/**
 * @param {Blob} file
 * @param {Ask} ask
 * @returns {Promise<FileFacts>}
 */
async function inspect(file, ask) {
  const facts = await kindOf(file, ask);
  if (facts.kind !== "PDF" && facts.kind !== "TIFF") return { ...facts, pages: 1 };
  const decoder = await PAGED[facts.kind]();
  return { ...facts, pages: await decoder.countPages(await bytesOf(file), ask) };
}

/**
 * @param {Blob} file
 * @param {number | undefined} page
 * @param {number | undefined} maxSide
 * @param {Ask} ask
 */
async function bitmapOf(file, page, maxSide, ask) {
  const { picture } = await read(file, page, ask);
  if (!picture) return ask("undecoded", { head: await bytesOf(file.slice(0, HEAD)) });
  const { pixels, size } = picture;
  const share = Math.min(1, (maxSide ?? Infinity) / Math.max(pixels.width, pixels.height));
  const [resizeWidth, resizeHeight] = [pixels.width, pixels.height].map(
    (side) => Math.round(side * share) || 1,
  );
  const bitmap = await createImageBitmap(pixels, { resizeWidth, resizeHeight, resizeQuality: "high" });
  return { bitmap, width: size[0], height: size[1] };
}

/**
 * @param {Blob} file
 * @param {Ask} ask
 * @returns {Promise<Omit<FileFacts, "pages">>}
 */
const kindOf = async (file, ask) =>
  ask("kind", { head: await bytesOf(file.slice(0, HEAD)), size: file.size });

/** @param {Blob} file */
const bytesOf = async (file) => new Uint8Array(await file.arrayBuffer());

/** @param {Blob} file */
const nameOf = (file) => (file instanceof File ? file.name : "file");

/**
 * Make any refusal of this work name the file.
 * @template T
 * @param {Blob} file
 * @param {Promise<T>} work
 */
const naming = (file, work) =>
  work.catch((error) => {
    const failure = explain(error);
    if (failure.code !== "input") throw error;
    throw refused(`${nameOf(file)}: ${failure.message}`);
  });
