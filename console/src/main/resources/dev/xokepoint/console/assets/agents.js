// The rows of a grant's conditions, and answers that no longer fit their form.

const addsCondition = document.getElementById("adds-condition");

addsCondition?.addEventListener("click", () => {
  const blank = /** @type {HTMLTemplateElement} */ (document.getElementById("condition"));
  blank.before(blank.content.cloneNode(true));
  blank.previousElementSibling?.querySelector("input")?.focus();
});

document.addEventListener("click", (event) => {
  const condition = /** @type {HTMLElement} */ (event.target).closest("[data-removes-condition]")?.closest(".condition");
  if (condition) {
    condition.remove();
    addsCondition?.focus();
    // So that the grant is checked again.
    addsCondition?.dispatchEvent(new Event("input", { bubbles: true }));
  }
});

document.addEventListener("input", (event) => {
  /** @type {HTMLElement} */ (event.target).closest("form")?.querySelector("[data-stales]")?.replaceChildren();
});
