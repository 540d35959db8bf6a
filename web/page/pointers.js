// Turns pen, touch and mouse events into strokes and into moves of the paper.
import { boxAround, clamp } from "./camera.js";

/** @import { Point } from "../engine/types.js" */
/**
 * All points are in CSS pixels.
 * @typedef {object} Hands
 * @property {(points: Point[]) => void} onWriting The stroke so far.
 * @property {(points: Point[]) => void} onStroke A finished stroke.
 * @property {() => void} onAbandon The stroke so far was a palm, or the start of a pinch.
 * @property {(shift: Point) => void} onPan
 * @property {(factor: number, centre: Point) => void} onZoom
 */

const PALM_PIXELS = 70; // a contact wider than this is no fingertip
const PALM_MILLISECONDS = 400; // a touch this soon after the pen was near is the writing hand
const PINCH_START_PIXELS = 40; // a finger that has written further than this is not starting a pinch
const WHEEL_PIXELS_PER_LINE = 20;
const WHEEL_PIXELS_PER_DOUBLING = 100;
const WHEEL_NOTCH_PIXELS = 40; // caps a mouse wheel's notch, which dwarfs a trackpad's steps
const MIDDLE_BUTTON = 1;

/**
 * @param {MouseEvent} event
 * @returns {Point}
 */
const pointOf = (event) => [event.clientX, event.clientY];

/**
 * @param {Point} a
 * @param {Point} b
 */
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** How far a stroke gets from its start. @param {Point[]} points */
export const reach = (points) =>
  points.reduce((most, point) => Math.max(most, distance(point, points[0])), 0);

export class Pointers {
  /** Whether every pointer moves the paper rather than writes. */
  moving = false;

  /** @type {{ id: number, isTouch: boolean, points: Point[] } | undefined} */
  #stroke;
  /** The pointers that hold the paper, and where they were last. @type {Map<number, Point>} */
  #grips = new Map();
  /** Once a pen has been seen, touches only ever move the paper, and only in pairs. */
  #penSeen = false;
  #penTime = -Infinity;
  #hands;

  /**
   * @param {HTMLElement} surface
   * @param {Hands} hands
   */
  constructor(surface, hands) {
    this.#hands = hands;
    surface.addEventListener("pointerdown", (event) => {
      surface.setPointerCapture(event.pointerId);
      this.#press(event);
    });
    surface.addEventListener("pointermove", (event) => this.#drag(event));
    surface.addEventListener("pointerup", (event) => this.#lift(event));
    surface.addEventListener("pointercancel", (event) => this.#lift(event));
    surface.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    // Otherwise iPad's Scribble swallows quick strokes and dots.
    surface.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
    // Otherwise a pen held still opens a menu.
    surface.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  /** For someone who has put the pen away. */
  letFingersWrite() {
    this.#penSeen = false;
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const isTouch = event.pointerType === "touch";
    if (event.pointerType === "pen") this.#dismissTouches();
    if (isTouch && this.#isPalm(event)) return;

    const stroke = this.#stroke;
    if (stroke) {
      if (!isTouch || !stroke.isTouch || reach(stroke.points) > PINCH_START_PIXELS) return;
      this.#grips.set(stroke.id, stroke.points[stroke.points.length - 1]);
      this.#abandonStroke();
    }
    const touchGrips = isTouch && (this.#penSeen || this.#grips.size > 0);
    if (this.moving || touchGrips || event.button === MIDDLE_BUTTON) {
      this.#grips.set(event.pointerId, pointOf(event));
    } else if (event.button === 0) {
      this.#stroke = { id: event.pointerId, isTouch, points: [pointOf(event)] };
      this.#hands.onWriting(this.#stroke.points);
    }
  }

  /** @param {PointerEvent} touch */
  #isPalm({ width, height, timeStamp }) {
    return Math.max(width, height) > PALM_PIXELS || timeStamp - this.#penTime < PALM_MILLISECONDS;
  }

  /** The palm often lands before the pen does. */
  #dismissTouches() {
    this.#penSeen = true;
    this.#grips.clear();
    if (this.#stroke?.isTouch) this.#abandonStroke();
  }

  #abandonStroke() {
    this.#stroke = undefined;
    this.#hands.onAbandon();
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    if (event.pointerType === "pen") {
      this.#penTime = event.timeStamp;
      if (!this.#penSeen) this.#dismissTouches(); // a hovering pen counts
    }
    if (event.pointerId === this.#stroke?.id) {
      // Coalesced events are missing or empty in some browsers.
      const samples = event.getCoalescedEvents?.() ?? [];
      this.#extend(this.#stroke.points, samples.length > 0 ? samples : [event]);
    } else if (this.#grips.has(event.pointerId)) {
      this.#movePaper(event);
    }
  }

  /**
   * @param {Point[]} points
   * @param {PointerEvent[]} samples
   */
  #extend(points, samples) {
    for (const point of samples.map(pointOf)) {
      if (distance(point, points[points.length - 1]) > 0) points.push(point);
    }
    this.#hands.onWriting(points);
  }

  /** @param {PointerEvent} event */
  #movePaper(event) {
    const before = [...this.#grips.values()];
    const after = [...this.#grips.set(event.pointerId, pointOf(event)).values()];
    const mayBePalm = event.pointerType === "touch" && this.#penSeen && !this.moving && after.length === 1;
    if (mayBePalm) return;

    const [from, to] = [before, after].map(centreOf);
    this.#hands.onPan([to[0] - from[0], to[1] - from[1]]);
    if (after.length < 2) return;
    const [oldSpan, newSpan] = [before, after].map(([a, b]) => Math.max(1, distance(a, b)));
    this.#hands.onZoom(newSpan / oldSpan, to);
  }

  /** @param {PointerEvent} event */
  #lift(event) {
    this.#grips.delete(event.pointerId);
    const stroke = this.#stroke;
    if (event.pointerId !== stroke?.id) return;
    // A cancelled touch is the system's own palm rejection; any other cancelled stroke is kept.
    if (event.type === "pointercancel" && stroke.isTouch) return this.#abandonStroke();
    if (event.type === "pointerup") this.#extend(stroke.points, [event]);
    this.#stroke = undefined;
    this.#hands.onStroke(stroke.points);
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_PIXELS_PER_LINE;
    const [dx, dy] = [event.deltaX * unit, event.deltaY * unit];
    // A trackpad's pinch arrives as a wheel with Ctrl held.
    if (!event.ctrlKey && !event.metaKey) return this.#hands.onPan([-dx, -dy]);
    const pixels = clamp(dy, -WHEEL_NOTCH_PIXELS, WHEEL_NOTCH_PIXELS);
    this.#hands.onZoom(2 ** (-pixels / WHEEL_PIXELS_PER_DOUBLING), pointOf(event));
  }
}

/**
 * @param {Point[]} points
 * @returns {Point}
 */
function centreOf(points) {
  const { x, y, width, height } = boxAround(points);
  return [x + width / 2, y + height / 2];
}
