// The opened picture and the ink found in it. They are elements under the canvas, so that the browser
// scales millions of pixels away from the main thread.
import { contextOf } from "./dom.js";

/** @import { InkLayer } from "../engine/types.js" */
/** @import { Camera } from "./camera.js" */

const MAX_INK_SIDE = 2400; // pixels: bounds the memory and the pause that a large page's ink takes

export class Backdrop {
  /** @type {{ file: File, image: HTMLImageElement } | undefined} */
  #picture;
  /** @type {{ layer: InkLayer, canvas: HTMLCanvasElement, pixel: number } | undefined} */
  #ink;
  #container;

  /** @param {HTMLElement} container */
  constructor(container) {
    this.#container = container;
  }

  /**
   * @param {Camera} camera
   * @param {File | undefined} picture
   * @param {InkLayer | undefined} ink
   * @param {boolean} solid Whether nothing is drawn over it, so that it need not be faint.
   */
  show(camera, picture, ink, solid) {
    if (picture !== this.#picture?.file) this.#replacePicture(picture);
    if (ink && ink !== this.#ink?.layer) this.#ink = rasterise(ink);

    /** @type {HTMLElement[]} */
    const shown = [];
    if (this.#picture) shown.push(place(this.#picture.image, camera, 1, solid && !ink));
    if (this.#ink && ink)
      shown.push(place(this.#ink.canvas, camera.from(ink.origin), this.#ink.pixel, solid));
    const { children } = this.#container;
    const unchanged = shown.length === children.length && shown.every((child, i) => child === children[i]);
    if (!unchanged) this.#container.replaceChildren(...shown);
  }

  /** @param {File | undefined} file */
  #replacePicture(file) {
    if (this.#picture) URL.revokeObjectURL(this.#picture.image.src);
    this.#picture = file && {
      file,
      image: Object.assign(new Image(), { alt: "", decoding: "async", src: URL.createObjectURL(file) }),
    };
  }
}

/**
 * @param {HTMLElement} element
 * @param {Camera} camera
 * @param {number} pixel The side of one of the element's pixels, in the input's units.
 * @param {boolean} solid
 */
function place(element, { x, y, scale }, pixel, solid) {
  element.style.transform = `translate(${x}px, ${y}px) scale(${scale * pixel})`;
  element.classList.toggle("solid", solid);
  return element;
}

/** Black pixels, as opaque as the ink is dark. @param {InkLayer} layer */
function rasterise(layer) {
  const { points, weights, cell, width, height } = layer;
  const cellsPerPixel = Math.max(1, Math.ceil(Math.max(width, height) / cell / MAX_INK_SIDE));
  const pixel = cell * cellsPerPixel;
  const [columns, rows] = [width, height].map((side) => Math.max(1, Math.ceil(side / pixel)));
  const image = new ImageData(columns, rows);
  const { data } = image;
  for (let i = 0; i < weights.length; i++) {
    const column = Math.min(columns - 1, Math.floor(points[2 * i] / pixel));
    const row = Math.min(rows - 1, Math.floor(points[2 * i + 1] / pixel));
    data[4 * (row * columns + column) + 3] += weights[i] / cellsPerPixel ** 2;
  }
  const canvas = Object.assign(document.createElement("canvas"), { width: columns, height: rows });
  contextOf(canvas).putImageData(image, 0, 0);
  return { layer, canvas, pixel };
}
