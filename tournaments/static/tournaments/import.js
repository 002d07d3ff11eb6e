// Sends a pasted list of any length, and refuses an outsize file before it is uploaded.

// The site refuses a request with long fields, but takes the same text as a file.
document.querySelector(".import form")?.addEventListener("formdata", (event) => {
  const { formData } = /** @type {FormDataEvent} */ (event);
  const text = formData.get("text");
  if (text) formData.set("text", new Blob([text]), "pasted.txt");
});

const chooser = /** @type {HTMLInputElement} */ (document.querySelector(".import [type=file]"));
chooser.addEventListener("change", () => {
  const { mostBytes, tooLarge = "" } = chooser.form?.dataset ?? {};
  chooser.setCustomValidity((chooser.files?.[0]?.size ?? 0) > Number(mostBytes) ? tooLarge : "");
  chooser.reportValidity();
});
