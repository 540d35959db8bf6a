// tools/site.py writes manifest.js, since only the build knows the files' hashed paths and sizes.
import type { Lockfile } from "pyodide";

export interface Asset {
  /** Relative to this folder. */
  path: string;
  bytes: number;
}

declare const manifest: Record<"loader" | "glue" | "wasm" | "boot" | "stdlib" | "numpy" | "core", Asset> & {
  /** The packs that load on demand, by their files' names. */
  rest: Record<string, Asset>;
  /** The folder of the decoders, fonts and character maps of PDF.js. */
  pdfData: string;
  lockFile: Lockfile;
};
export default manifest;
