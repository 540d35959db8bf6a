// tools/site.py writes manifest.js, since only the build knows the files' hashed paths and sizes.
import type { Lockfile } from "pyodide";

export interface Asset {
  /** Relative to this folder. */
  path: string;
  bytes: number;
}

declare const manifest: Record<"loader" | "glue" | "wasm" | "stdlib" | "numpy" | "core", Asset> & {
  lockFile: Lockfile;
};
export default manifest;
