// The button adds a further row for a step's photo. Without scripts, each save offers one more.

const total = document.getElementById("id_step-photos-TOTAL_FORMS");

document.getElementById("more-photos").addEventListener("click", () => {
  const rows = document.getElementById("step-photos");
  rows.insertAdjacentHTML("beforeend", document.getElementById("step-photo").innerHTML.replaceAll("__prefix__", total.value++));
  rows.lastElementChild.querySelector("[type=file]").focus();
});
