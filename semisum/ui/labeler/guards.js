// Keeps a click or a key from doing what was not meant, also in Streamlit's own controls.

// The second click of a double click lands on whatever the first one has put under the pointer.
function ignoreRepeatedClicks(signal) {
  const ignore = (event) => {
    const button = event.composedPath()[0].closest?.("button");
    const counts = button?.closest("[data-testid=stNumberInput]"); // its steps are meant to repeat
    if (event.detail < 2 || !button || counts) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  window.addEventListener("click", ignore, { signal, capture: true });
}

// A box keeps the keyboard after a choice. If the choice changed nothing, no rerun takes it back.
function releaseFinishedBoxes(signal) {
  const release = () => document.activeElement?.closest("input")?.blur();
  const onClick = (event) => event.target.closest?.("[role=option]") && setTimeout(release);
  const onKey = (event) => ["Enter", "Escape"].includes(event.key) && !event.isComposing && release();
  window.addEventListener("pointerup", onClick, { signal, capture: true });
  window.addEventListener("keyup", onKey, { signal, capture: true });
}
