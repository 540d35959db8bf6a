// Decodes a picture file into upright RGBA pixels.

// The largest canvas that iOS allows, and the longest side that every browser does.
const MAX_PIXELS = 4096 * 4096;
const MAX_SIDE = 16384;

/**
 * A picture over the limits is reduced; `scale` is then its own pixels per decoded pixel.
 * @param {Blob} file
 * @returns {Promise<{ pixels: ImageData, scale: number, width: number, height: number } | undefined>}
 *   Nothing, if the browser cannot read the file as a picture.
 */
export async function decodePicture(file) {
  // Without colour management, the pixels are the ones that Pillow gives the library.
  const bitmap = await createImageBitmap(file, { colorSpaceConversion: "none" }).catch(() => undefined);
  if (!bitmap) return undefined;

  const { width, height } = bitmap;
  const scale = Math.max(1, Math.sqrt((width * height) / MAX_PIXELS), Math.max(width, height) / MAX_SIDE);
  const [columns, rows] = [width, height].map((side) => Math.max(1, Math.floor(side / scale)));
  const context = new OffscreenCanvas(columns, rows).getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("The browser gave no canvas to decode the picture on.");
  context.imageSmoothingQuality = "high";
  context.drawImage(bitmap, 0, 0, width / scale, height / scale);
  bitmap.close();
  return { pixels: context.getImageData(0, 0, columns, rows), scale, width, height };
}
