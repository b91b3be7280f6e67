// Picking a changed word puts it in the form.

const { written, standard, start } = document.getElementById("correction").elements;

for (const button of document.querySelectorAll("[data-start]")) {
  button.onclick = () => {
    written.value = button.title;
    standard.value = button.textContent;
    start.value = button.dataset.start;
    standard.focus();
    standard.select();
  };
}
