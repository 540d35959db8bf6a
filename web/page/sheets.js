// A sheet is what lies on the paper: the user's input, and the only thing that must never be lost.
// Sheets never change, so undo is a list of them.

/** @import { Point, PenInput } from "../engine/types.js" */
/** @import { Camera } from "./camera.js" */
/**
 * @typedef {PenInput & { kind: "pen", camera: Camera }} PenSheet `camera` is the view of the last stroke.
 * @typedef {PenInput & { kind: "sample" }} SampleSheet
 * @typedef {{ kind: "file", file: File }} FileSheet
 * @typedef {PenSheet | SampleSheet | FileSheet} Sheet
 */

/** In CSS pixels before any zoom: a fine felt tip. */
export const PEN_WIDTH = 4;

/**
 * @param {Camera} camera
 * @returns {PenSheet}
 */
export function blankSheet(camera) {
  return { kind: "pen", strokes: [], penWidth: PEN_WIDTH, width: innerWidth, height: innerHeight, camera };
}

/**
 * One more stroke; on anything but a pen sheet, the first stroke of a new one.
 * @param {Sheet} sheet
 * @param {Point[]} stroke
 * @param {Camera} camera
 * @returns {PenSheet}
 */
export function withStroke(sheet, stroke, camera) {
  const before = sheet.kind === "pen" ? sheet : blankSheet(camera);
  return { ...before, strokes: [...before.strokes, stroke], camera };
}

/** @param {Sheet} sheet */
export const isBlank = (sheet) => sheet.kind === "pen" && sheet.strokes.length === 0;

/**
 * Whether `later` is `earlier` with more written on it.
 * @param {Sheet} earlier
 * @param {Sheet} later
 */
export function continues(earlier, later) {
  if (earlier.kind !== "pen" || later.kind !== "pen") return false;
  return earlier.strokes.every((stroke, index) => stroke === later.strokes[index]);
}

export class SheetHistory {
  #index = 0;
  #sheets;

  /** @param {Sheet} first */
  constructor(first) {
    this.#sheets = [first];
  }

  get current() {
    return this.#sheets[this.#index];
  }

  /** Whether closing the page would lose handwriting, shown or not. */
  get holdsWriting() {
    return this.#sheets.some((sheet) => sheet.kind === "pen" && !isBlank(sheet));
  }

  /** @param {Sheet} sheet */
  push(sheet) {
    this.#sheets.splice(++this.#index, Infinity, sheet);
  }

  /** @param {-1 | 1} direction */
  canStep(direction) {
    return this.#index + direction in this.#sheets;
  }

  /** @param {-1 | 1} direction */
  step(direction) {
    if (this.canStep(direction)) this.#index += direction;
  }
}
