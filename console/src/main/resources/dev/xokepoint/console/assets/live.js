// Keeps an element with data-live="MILLISECONDS" up to date, but never under somebody's hands.

for (const live of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-live]"))) {
  const pause = document.getElementById("live-pause");
  const state = document.getElementById("live-state");
  let paused = false;
  let shown = "";

  const inUse = () => {
    const selection = getSelection();
    // After a tap, a touch screen goes on hovering.
    const pointed = matchMedia("(hover: hover)").matches && live.querySelector("a:hover, tr:hover") !== null;
    return pointed || live.contains(document.activeElement) || (selection?.type === "Range" && live.contains(selection.anchorNode));
  };
  const tell = () => {
    if (pause && state) {
      pause.textContent = paused ? "Go live" : "Pause";
      state.textContent = paused ? "Paused" : inUse() ? "Held while you are in the list" : "Live";
      state.classList.toggle("good", !paused && !inUse());
    }
  };
  const refresh = () => {
    tell();
    if (!paused && !inUse() && !document.hidden) live.dispatchEvent(new Event("refresh"));
  };

  setInterval(refresh, Number(live.dataset.live));
  document.addEventListener("visibilitychange", refresh);
  for (const type of ["focusin", "focusout", "pointerenter", "pointerleave"]) {
    live.addEventListener(type, () => setTimeout(tell));
  }
  pause?.addEventListener("click", () => {
    paused = !paused;
    refresh();
  });
  // An answer that was under way is dropped too. One with nothing new would make a screen reader lose its place.
  live.addEventListener("htmx:beforeSwap", (event) => {
    const { detail } = /** @type {CustomEvent<{serverResponse: string, shouldSwap: boolean}>} */ (event);
    if (paused || inUse() || detail.serverResponse === shown) {
      detail.shouldSwap = false;
    } else {
      shown = detail.serverResponse;
    }
  });
}
