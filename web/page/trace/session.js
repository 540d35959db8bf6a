// Keeps the current sheet traced and stored. Knows nothing of the page: it reports through its listener.

import { isRefusal } from "../../engine/client.js";
import { preload } from "../../upwrite.js";
import { blankSheet, SheetHistory } from "../sheets/sheets.js";
import { fileResult, traceAlike, traceFile } from "./file.js";
import { PenTracer } from "./pen.js";

/** @import { Drawing, Layer, Progress } from "../../engine/types.js" */
/** @import { KeptStroke } from "../../storage/drawings.js" */
/** @import { TracedStroke } from "../sheets/corrections.js" */
/** @import { Keeper } from "../sheets/keeper.js" */
/** @import { FileSheet, Sheet } from "../sheets/sheets.js" */
/** @import { FileTrace, Picture } from "./file.js" */
/**
 * @typedef {object} Result
 * @property {Sheet} sheet
 * @property {Omit<Drawing, "strokes"> & { strokes: TracedStroke[] }} drawing With the sheet's corrections.
 * @property {Layer[][]} parts The states of each batch of ink that was traced.
 * @property {number[][]} pieces The numbers of the pen strokes in each piece.
 * @property {Set<KeptStroke>} pending Pen strokes that the drawing lacks.
 * @property {KeptStroke[]} unlayered Those that it has, but whose states are missing or out of date.
 * @property {TracedStroke[]} unordered The strokes that have yet to be put in reading order.
 *
 * @typedef {object} Listener
 * @property {() => void} onChange The sheet, its picture or its result is new.
 * @property {() => void} onActivity Work began, went on or ended.
 * @property {(error: Error, retry: () => void) => void} onError
 * @property {(error: Error, sheet: FileSheet, retry: () => void) => void} onRefusal A file gave no strokes.
 * @property {() => boolean} isWriting
 * @property {() => boolean} showsLayers
 */

// Only a picture may be larger, and that is stored once it is decoded. Anything else must not be read whole.
const STORED_UNREAD_BYTES = 200e6;

export class Session {
  /** As much as is known of the sheet's strokes. @type {Result | undefined} */
  result;
  /** Known once the sheet's file has been decoded. @type {Picture | undefined} */
  picture;
  /** Set while a trace runs. @type {Progress | undefined} */
  tracing;
  /** Set while Python loads ahead of any trace. @type {Progress | undefined} */
  preloading;
  /** How far the layers have got, while they are made for strokes that are shown already. @type {number | undefined} */
  layering;
  history = new SheetHistory(blankSheet());
  pen;

  #running = new AbortController();
  #work = Promise.resolve();
  /** @type {FileTrace | undefined} */
  #fileTrace;
  /** The sheets that began a drawing with one stroke. @type {WeakSet<Sheet>} */
  #beginnings = new WeakSet();
  #keeper;
  #listener;

  /**
   * @param {Keeper} keeper
   * @param {Listener} listener
   */
  constructor(keeper, listener) {
    this.#keeper = keeper;
    this.#listener = listener;
    this.pen = new PenTracer({
      ...listener,
      onResult: (result) => {
        this.result = result;
        listener.onChange();
      },
      onTracing: (progress) => this.#setTracing(progress),
      onLayering: (share) => {
        this.layering = share;
        listener.onActivity();
      },
      onSettled: (home, trace) => keeper.keepTrace(home, trace),
      onError: (error) => listener.onError(error, () => this.#show()),
    });
  }

  get sheet() {
    return this.history.current;
  }

  /** The strokes of all that is on the paper, if they are known. */
  get drawing() {
    return this.result?.pending.size === 0 ? this.result.drawing : undefined;
  }

  /** The result, once it is in reading order too; nothing if the trace has failed. */
  async settled() {
    for (let awaited; awaited !== this.#work && !(this.drawing && this.result?.unordered.length === 0); ) {
      awaited = this.#work;
      this.pen.hurry.wanted = true;
      this.pen.hurry.wake();
      await awaited;
    }
    this.pen.hurry.wanted = false;
    return this.drawing && this.result;
  }

  /** Start with this sheet, unless the user has already begun. @param {Sheet} sheet */
  offer(sheet) {
    const hasBegun = this.history.canStep(-1) || this.history.canStep(1) || this.tracing;
    if (!hasBegun) this.restartWith(this.#listener.isWriting() ? this.sheet : sheet);
  }

  /** Show a sheet with nothing to undo. @param {Sheet} sheet */
  restartWith(sheet) {
    this.history = new SheetHistory(sheet);
    if (sheet.home.stored) this.#keeper.keep(sheet);
    this.#show();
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
    const begins = sheet.kind === "pen" && sheet.home !== this.sheet.home && !sheet.home.stored;
    if (begins) this.#beginnings.add(sheet);
    else this.#beginnings.delete(sheet); // it comes back from the gallery, and undo must leave it there
    this.history.push(sheet);
    this.#keepAndShow();
  }

  /** Undo or redo. @param {-1 | 1} direction */
  step(direction) {
    const left = this.sheet;
    // Other drawings stay in the gallery when undo leaves them, but one whose only stroke is undone is gone.
    if (direction < 0 && this.#beginnings.has(left)) this.#keeper.discard(left);
    this.history.step(direction);
    this.#keepAndShow();
  }

  /** Undo must not bring back a drawing that was deleted. @param {string} id */
  forget(id) {
    this.history.forget(id);
    this.#keepAndShow();
  }

  /** Take a drawing that is off the paper out of storage, and out of undo. @param {Sheet} sheet */
  withdraw(sheet) {
    this.#keeper.discard(sheet);
    this.history.forget(sheet.home.id);
  }

  /** The file is stored at once, but takes the paper only when it proves readable. @param {FileSheet} sheet */
  open(sheet) {
    if (sheet.file.size <= STORED_UNREAD_BYTES) this.#keeper.keep(sheet);
    this.#runFile(sheet);
  }

  /** @param {FileSheet} sheet */
  #runFile(sheet) {
    this.#run(
      (signal) => this.#traceFile(sheet, signal),
      (error) => {
        if (sheet === this.sheet) return this.#listener.onRefusal(error, sheet, () => this.#show());
        if (isRefusal(error)) this.withdraw(sheet);
        this.#listener.onRefusal(error, sheet, () => this.open(sheet));
        this.#keepAndShow(); // it may have interrupted the trace of what stays on the paper
      },
    );
  }

  #keepAndShow() {
    this.#keeper.keep(this.sheet);
    this.#show();
  }

  #show() {
    const [sheet, known] = [this.sheet, this.#fileTrace];
    if (sheet.kind === "pen") {
      this.picture = this.#fileTrace = undefined;
      this.pen.pieces.recall(sheet);
      const result = this.pen.pieces.resultOf(sheet);
      this.result = result;
      this.#run((signal) => {
        if (result.pending.size > 0) this.#setTracing(this.preloading ?? { stage: "ink", progress: 0 });
        return this.pen.complete(sheet, result, signal);
      });
    } else if (known && traceAlike(known.sheet, sheet)) {
      this.result = fileResult(sheet, known);
      this.#run(async () => {});
    } else {
      this.picture = this.result = this.#fileTrace = undefined;
      this.#runFile(sheet);
    }
    this.#listener.onChange();
  }

  /**
   * Cancel the work under way, and begin this.
   * @param {(signal: AbortSignal) => Promise<void>} work
   * @param {(error: Error) => void} onError
   */
  #run(work, onError = (error) => this.#listener.onError(error, () => this.#show())) {
    this.#running.abort();
    this.#running = new AbortController();
    const { signal } = this.#running;
    this.tracing = this.layering = undefined;
    this.#work = work(signal).catch((error) => {
      if (signal.aborted) return;
      this.#setTracing(undefined);
      onError(error);
    });
  }

  /**
   * @param {FileSheet} sheet The current sheet, or a file that is being opened.
   * @param {AbortSignal} signal
   */
  async #traceFile(sheet, signal) {
    /** @type {Picture | undefined} */
    let picture;
    const adopt = (/** @type {FileTrace | undefined} */ traced) => {
      if (sheet !== this.sheet) {
        this.history.push(sheet);
        this.#keeper.keep(sheet);
      }
      [this.picture, this.#fileTrace, this.result] = [picture, traced, traced && fileResult(sheet, traced)];
      if (traced) this.tracing = undefined;
      this.#listener.onChange();
    };
    this.#setTracing(this.preloading ?? { stage: "ink", progress: 0 });
    const traced = await traceFile(sheet, {
      signal,
      onProgress: (progress) => this.#setTracing(progress),
      onPicture: (decoded) => {
        picture = decoded;
        adopt(undefined);
      },
    });
    signal.throwIfAborted();
    adopt(traced);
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
