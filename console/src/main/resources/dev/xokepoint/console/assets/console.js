// What every page needs beyond htmx.

document.addEventListener("htmx:afterSwap", (event) => {
  /** @type {HTMLElement} */ (event.target).querySelector("dialog")?.showModal();
});

// A closed plan goes, so that Enter in its form can never confirm it unseen.
document.addEventListener("close", (event) => /** @type {HTMLElement} */ (event.target).remove(), true);

document.addEventListener("click", (event) => {
  const target = /** @type {HTMLElement} */ (event.target);
  target.closest("[data-closes]")?.closest("dialog")?.close();
  const copies = /** @type {HTMLElement | null} */ (target.closest("[data-copies]"));
  if (copies) {
    void navigator.clipboard.writeText(copies.dataset.copies ?? "").then(() => (copies.textContent = "Copied"));
  }
});

document.addEventListener("keydown", (event) => {
  if (event.key === "/" && !(/** @type {HTMLElement} */ (event.target).closest("input, textarea, select"))) {
    event.preventDefault();
    /** @type {HTMLElement | null} */ (document.querySelector(".code input"))?.focus();
  }
});

const unreachable = document.createElement("p");
unreachable.className = "notice bad floating";
unreachable.textContent = "The catalog is not answering. What you see may be out of date, and a change may not have been made.";
document.addEventListener("htmx:sendError", () => document.getElementById("notices")?.append(unreachable));
document.addEventListener("htmx:afterOnLoad", () => unreachable.remove());

// A reload or a shared link must not announce the change again.
const here = new URL(location.href);
if (here.searchParams.has("made")) {
  here.searchParams.delete("made");
  history.replaceState(null, "", here);
}
