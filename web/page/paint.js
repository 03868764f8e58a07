// Paints a Picture on a canvas. Like the GL, SVG and PDF painters, it decides nothing.
/* exported paint */

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Shape} shape
 */
function paintShape(pen, { kind, at: hundredths, color, width, dash = 0, text = "", font = "", pixels }) {
  const at = hundredths.map((value) => value / 100);
  const [x, y] = at;
  if (kind === "pane") {
    pen.restore();
    pen.save();
    pen.beginPath();
    pen.rect(x, y, at[2] - x, at[3] - y);
    pen.clip();
  } else if (kind === "text") {
    pen.font = font;
    pen.fillStyle = color;
    return pen.fillText(text, x, y);
  } else if (pixels) {
    const image = new OffscreenCanvas(pixels.width, pixels.height);
    image.getContext("2d")?.putImageData(pixels, 0, 0);
    pen.save();
    pen.transform(x, y, at[2], at[3], at[4], at[5]);
    pen.drawImage(image, 0, 0, 1, 1);
    return pen.restore();
  } else {
    pen.beginPath();
    if (kind === "disc" || kind === "ring") pen.arc(x, y, Math.max(0, kind === "disc" ? width / 200 : at[2]), 0, 2 * Math.PI);
    else for (let i = 0; i < at.length; i += 2) pen.lineTo(at[i], at[i + 1]);
    if (kind === "line" && x === at.at(-2) && y === at.at(-1)) pen.closePath();
  }
  if (kind === "pane" || kind === "disc" || kind === "polygon") {
    pen.fillStyle = color;
    return pen.fill();
  }
  pen.strokeStyle = color;
  pen.lineWidth = Math.max(width, 1) / 100;
  pen.lineCap = kind === "capsule" ? "round" : "butt";
  pen.setLineDash(dash > 0 ? [dash / 100] : []);
  pen.stroke();
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Shown} shown
 */
function paint(canvas, { shapes, size, scale }) {
  const density = scale * devicePixelRatio;
  const [width, height] = size.map((points) => Math.round(points * density));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.resetTransform();
  pen.clearRect(0, 0, width, height);
  pen.scale(density, density);
  pen.miterLimit = 2;
  pen.fontKerning = "none";
  pen.save();
  for (const shape of shapes) paintShape(pen, shape);
  pen.restore();
}
