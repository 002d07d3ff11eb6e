/** Shows the logo that was chosen, and shrinks a phone's photograph, which is more than the site takes. */

/** As in accounts/site/logo.py. */
const SIDE = 512;

const field = /** @type {HTMLElement} */ (document.querySelector(".logo-input"));
const chooser = /** @type {HTMLInputElement} */ (field.querySelector("[type=file]"));
const canvas = /** @type {HTMLCanvasElement} */ (field.querySelector("canvas"));
const { mostBytes, tooLarge = "", wait = "" } = field.dataset;

/** @param {File} file */
async function draw(file) {
  const picture = await createImageBitmap(file);
  const scale = SIDE / Math.max(picture.width, picture.height);
  canvas.width = Math.ceil(picture.width * scale);
  canvas.height = Math.ceil(picture.height * scale);
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.imageSmoothingQuality = "high";
  pen.drawImage(picture, 0, 0, canvas.width, canvas.height);
  canvas.hidden = false;
}

/** @param {File} file */
async function shrink(file) {
  const png = await new Promise((resolve) => canvas.toBlob(resolve));
  if (chooser.files?.[0] !== file) return;
  const smaller = new DataTransfer();
  smaller.items.add(new File([png], file.name, { type: "image/png" }));
  chooser.files = smaller.files;
}

const isTooLarge = () => (chooser.files?.[0]?.size ?? 0) > Number(mostBytes);

chooser.addEventListener("change", async () => {
  const file = chooser.files?.[0];
  canvas.hidden = true;
  chooser.setCustomValidity(isTooLarge() ? wait : "");
  if (!file) return;
  try {
    await draw(file);
    if (isTooLarge()) await shrink(file);
  } catch {
    // This browser can't read it. If it can be sent, the site will say what it is.
  }
  chooser.setCustomValidity(isTooLarge() ? tooLarge : "");
  chooser.reportValidity();
});
