// Draws the traced strokes, as far as the pen has got.

/** @import { Drawing, Stroke } from "../engine/types.js" */
/** @import { Brush } from "./brush.js" */
/** @import { Palette } from "./palette.js" */

const MOST_NUMBERED = 40; // more numbers than this hide the writing
const NUMBER_GAP_PIXELS = 11;
// A stroke's width changes on screen only in steps of this share, which keeps paths long and fast.
const WIDTH_STEP = 0.12;

/**
 * @param {Brush} brush
 * @param {Palette} palette
 * @param {Drawing} drawing
 * @param {number} fraction The share of all points that has been written.
 */
export function drawStrokes(brush, palette, { strokes }, fraction) {
  let remaining = fraction * strokes.reduce((sum, stroke) => sum + stroke.points.length, 0);
  for (const [index, stroke] of strokes.entries()) {
    if (remaining <= 0) break;
    const colour = palette.strokes[index % palette.strokes.length];
    const tip = drawStroke(brush, stroke, colour, Math.max(0, remaining - 1));
    if (strokes.length <= MOST_NUMBERED) drawNumber(brush, stroke, colour, index + 1);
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
  let [x, y] = points[0];
  let pixels = Math.max(1, widths[0] * scale);
  brush.outline(colour, pixels);
  if (points.length === 1) brush.line(x, y, x, y);
  for (let i = 1; i < points.length && i - 1 < segments; i++) {
    const wanted = Math.max(1, widths[i] * scale);
    if (Math.abs(wanted - pixels) > Math.max(0.5, WIDTH_STEP * pixels)) {
      pixels = wanted;
      brush.outline(colour, pixels);
    }
    const [fromX, fromY] = [x, y];
    [x, y] = points[i];
    const unwritten = i - segments;
    if (unwritten > 0) [x, y] = [x + (fromX - x) * unwritten, y + (fromY - y) * unwritten];
    brush.line(fromX, fromY, x, y);
  }
  return [x, y];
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
