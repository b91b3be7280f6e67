// Refuses an oversized file before it is sent, and shows how far the upload is.

const form = document.getElementById("upload");
const file = form.elements.file;
const progress = form.querySelector("progress");

file.onchange = () => {
  file.setCustomValidity(file.files[0]?.size > Number(file.dataset.limit) ? form.dataset.tooLarge : "");
  file.reportValidity();
};
form.addEventListener("htmx:xhr:progress", ({ detail }) => {
  progress.hidden = false;
  progress.value = Math.max(progress.value, detail.loaded / detail.total || 0);
});
form.addEventListener("htmx:afterRequest", ({ detail }) => {
  document.getElementById("upload-failed").hidden = detail.xhr.status === 200;
});
