const order = document.querySelector("#order");

for (const button of document.querySelectorAll("[data-plan]")) {
  button.addEventListener("click", () => {
    order.querySelector("h2").textContent = `Start ${button.dataset.plan}`;
    order.returnValue = "";
    order.showModal();
  });
}

order.addEventListener("close", () => {
  if (order.returnValue !== "confirm") return;
  const toast = document.createElement("output");
  toast.className = "toast";
  toast.textContent = "Your first plant is on its way";
  document.body.append(toast);
  setTimeout(() => toast.remove(), 3000);
});
