"use strict";
const tests = [...document.querySelectorAll(".test")];
const search = document.querySelector("nav input");
const filters = [...document.querySelectorAll("nav button")];

function press(buttons, pressed) {
  for (const button of buttons) button.setAttribute("aria-pressed", button === pressed);
}

function applyFilters() {
  const { outcome, cause } = filters.find((one) => one.getAttribute("aria-pressed") === "true").dataset;
  const wanted = search.value.trim().toLowerCase();
  for (const test of tests) {
    test.hidden =
      (outcome && !test.classList.contains(outcome)) ||
      (cause && test.dataset.cause !== cause) ||
      (wanted && !test.textContent.toLowerCase().includes(wanted));
  }
  document.querySelector("#no-match").hidden = !tests.length || tests.some((test) => !test.hidden);
}

search.addEventListener("input", applyFilters);

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (filters.includes(button)) {
    press(filters, button);
    applyFilters();
  } else if (button) {
    const buttons = [...button.parentElement.children];
    const screens = button.closest(".pictures").querySelectorAll(".screen");
    press(buttons, button);
    screens.forEach((screen, index) => (screen.hidden = buttons[index] !== button));
  }
});

document.addEventListener("keydown", (event) => {
  if (event.key === "/" && event.target !== search) {
    event.preventDefault();
    search.focus();
  }
});
