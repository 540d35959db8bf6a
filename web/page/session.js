// Keeps the current sheet traced. Knows nothing of the page: it reports through its listener.
import { preload, trace } from "../upwrite.js";
import { continues, isBlank, SheetHistory } from "./sheets.js";

/** @import { Drawing, Layer, PictureLayer, Progress } from "../engine/types.js" */
/** @import { Sheet } from "./sheets.js" */
/**
 * @typedef {{ sheet: Sheet, layers: Layer[], drawing: Drawing }} Result
 * @typedef {object} Listener
 * @property {() => void} onChange The sheet, its picture or its result is new.
 * @property {() => void} onActivity Work began, went on or ended.
 * @property {(error: Error, retry: () => void) => void} onError
 */

export class Session {
  /** The sheet's result; while more writing is traced, the one before. @type {Result | undefined} */
  result;
  /** Known once the sheet's file has been decoded. @type {PictureLayer | undefined} */
  picture;
  /** Set while a trace runs. @type {Progress | undefined} */
  tracing;
  /** Set while Python loads ahead of any trace. @type {Progress | undefined} */
  preloading;

  #running = new AbortController();
  #listener;
  /** @type {Result | undefined} */
  #sample;

  /**
   * @param {Sheet} blank
   * @param {Listener} listener
   */
  constructor(blank, listener) {
    this.history = new SheetHistory(blank);
    this.#listener = listener;
  }

  get sheet() {
    return this.history.current;
  }

  /** The strokes of exactly what is on the paper, if they are known. */
  get drawing() {
    return this.result?.sheet === this.sheet ? this.result.drawing : undefined;
  }

  /** Show the sample, unless the user has already begun. @param {Result} sample */
  offerSample(sample) {
    if (this.history.canStep(-1) || this.history.canStep(1) || this.tracing) return;
    this.#sample = sample;
    this.history = new SheetHistory(sample.sheet);
    this.#showCurrent();
  }

  async preload() {
    this.#setPreloading({ stage: "loading", progress: 0 });
    try {
      await preload({ onProgress: (progress) => this.#setPreloading(progress) });
    } catch (error) {
      // A waiting trace fails too, and reports for itself.
      if (!this.tracing) this.#listener.onError(/** @type {Error} */ (error), () => this.preload());
    }
    this.#setPreloading(undefined);
  }

  /** @param {Sheet} sheet */
  put(sheet) {
    this.history.push(sheet);
    this.#showCurrent();
  }

  /** Undo or redo. @param {-1 | 1} direction */
  step(direction) {
    this.history.step(direction);
    this.#showCurrent();
  }

  /** The file takes the paper only once it proves readable. @param {File} file */
  open(file) {
    this.#trace({ kind: "file", file });
  }

  #showCurrent() {
    const { sheet, result } = this;
    this.#running.abort();
    this.#setTracing(undefined);
    this.picture = undefined;
    if (sheet === this.#sample?.sheet) this.result = this.#sample;
    else if (!result || !continues(result.sheet, sheet)) this.result = undefined;
    this.#listener.onChange();
    this.#traceIfNeeded();
  }

  #traceIfNeeded() {
    if (!this.drawing && !isBlank(this.sheet)) this.#trace(this.sheet);
  }

  /** @param {Sheet} sheet The current sheet, or a file that is being opened. */
  async #trace(sheet) {
    this.#running.abort();
    this.#running = new AbortController();
    const { signal } = this.#running;
    /** @type {Layer[]} */
    const layers = [];
    this.#setTracing(this.preloading ?? { stage: "ink", progress: 0 });
    try {
      const drawing = await trace(sheet.kind === "file" ? sheet.file : sheet, {
        signal,
        onProgress: (progress) => this.#setTracing(progress),
        onLayer: (layer) => {
          layers.push(layer);
          if (layer.stage === "picture") this.#adopt(sheet, layer, undefined);
        },
      });
      this.#setTracing(undefined);
      this.#adopt(
        sheet,
        layers.find((layer) => layer.stage === "picture"),
        { sheet, layers, drawing },
      );
    } catch (error) {
      if (signal.aborted) return;
      this.#setTracing(undefined);
      const unopened = sheet !== this.sheet && sheet.kind === "file" ? sheet.file : undefined;
      const retry = unopened ? () => this.open(unopened) : () => this.#traceIfNeeded();
      this.#listener.onError(/** @type {Error} */ (error), retry);
      // The unreadable file may have interrupted the trace of what stays on the paper.
      if (unopened) this.#traceIfNeeded();
    }
  }

  /**
   * @param {Sheet} sheet
   * @param {PictureLayer | undefined} picture
   * @param {Result | undefined} result
   */
  #adopt(sheet, picture, result) {
    if (sheet !== this.sheet) this.history.push(sheet);
    this.picture = picture;
    this.result = result;
    this.#listener.onChange();
  }

  /** @param {Progress | undefined} progress */
  #setTracing(progress) {
    this.tracing = progress;
    this.#listener.onActivity();
  }

  /** @param {Progress | undefined} progress */
  #setPreloading(progress) {
    this.preloading = progress;
    this.#listener.onActivity();
  }
}
