// Draws the traced strokes, as far as the pen has got.

/** @import { Drawing, Point, Stroke } from "../engine/types.js" */
/** @import { Brush } from "./brush.js" */
/** @import { Palette } from "./palette.js" */

const MOST_NUMBERED = 24; // more numbers than this hide the writing
const LEAST_NUMBERED_PIXELS = 3.5; // as do numbers on writing whose pen is thinner than this
const NUMBER_GAP_PIXELS = 11;
// A stroke's width changes on screen only in steps of this share, which keeps paths long and fast.
const WIDTH_STEP = 0.06;
const SHORTEST_STEP_PIXELS = 2; // finer detail cannot be seen, and a page has 100,000 points

/**
 * @param {Brush} brush
 * @param {Palette} palette
 * @param {Drawing} drawing
 * @param {number} fraction The share of all points that has been written.
 */
export function drawStrokes(brush, palette, { strokes }, fraction) {
  let remaining = fraction * strokes.reduce((sum, stroke) => sum + stroke.points.length, 0);
  const widest = () => Math.max(...strokes.map(({ widths }) => widths[widths.length >> 1]));
  const numbered = strokes.length <= MOST_NUMBERED && widest() * brush.camera.scale >= LEAST_NUMBERED_PIXELS;
  for (const [index, stroke] of strokes.entries()) {
    if (remaining <= 0) break;
    const colour = palette.strokes[index % palette.strokes.length];
    const tip = drawStroke(brush, stroke, colour, Math.max(0, remaining - 1));
    if (numbered) drawNumber(brush, stroke, colour, index + 1);
    remaining -= stroke.points.length;
    if (remaining < 0) {
      brush.outline(palette.ink, 1.5);
      brush.ellipse(tip[0], tip[1], (stroke.widths[0] * brush.camera.scale) / 2 + 4);
    }
  }
}

/**
 * Returns where the pen stopped.
 * @param {Brush} brush
 * @param {Stroke} stroke
 * @param {string} colour
 * @param {number} segments How many to draw, perhaps ending in a part of one.
 */
function drawStroke(brush, { points, widths }, colour, segments) {
  const { scale } = brush.camera;
  const last = Math.min(points.length - 1, Math.ceil(segments));
  let tip = points[0];
  let pixels = widths[0] * scale;
  brush.outline(colour, pixels);
  if (last === 0) brush.polyline([tip]);
  for (let i = 1; i <= last; i++) {
    const point = i > segments ? between(points[i], points[i - 1], i - segments) : points[i];
    const step = (Math.abs(point[0] - tip[0]) + Math.abs(point[1] - tip[1])) * scale;
    if (step < SHORTEST_STEP_PIXELS && i < last) continue;
    if (Math.abs(widths[i] * scale - pixels) > Math.max(0.5, WIDTH_STEP * pixels)) {
      pixels = widths[i] * scale;
      brush.outline(colour, pixels);
    }
    brush.line(tip[0], tip[1], point[0], point[1]);
    tip = point;
  }
  return tip;
}

/**
 * @param {Point} from
 * @param {Point} to
 * @param {number} share
 * @returns {Point}
 */
function between(from, to, share) {
  return [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];
}

/**
 * The stroke's place in the order, just behind its start.
 * @param {Brush} brush
 * @param {Stroke} stroke
 * @param {string} colour
 * @param {number} number
 */
function drawNumber(brush, { points, widths }, colour, number) {
  const [x, y] = points[0];
  const ahead = points.find((point) => Math.hypot(point[0] - x, point[1] - y) > widths[0]) ?? [x + 1, y + 1];
  const heading = Math.atan2(ahead[1] - y, ahead[0] - x);
  const gap = widths[0] / 2 + NUMBER_GAP_PIXELS / brush.camera.scale;
  brush.fill(colour);
  brush.label(String(number), x - gap * Math.cos(heading), y - gap * Math.sin(heading));
}
