// A link from a list to a sentence leaves the page. Back returns to where the list was scrolled.

const SCROLLERS = ["[data-testid=stMain]", "div.answers"];
const RETRY_MS = 100; // while the list is still being drawn
const RETRIES = 300;

function keepScrollPlace(signal) {
  const key = () => `semisum:scrolled:${location.pathname}${location.search}`;
  const scrollers = () => SCROLLERS.map((selector) => document.querySelector(selector));
  const save = ({ target }) => {
    if (!target.closest?.("a[href]")) return;
    const places = scrollers().map((each) => [each?.scrollLeft ?? 0, each?.scrollTop ?? 0]);
    withStorage(() => sessionStorage.setItem(key(), JSON.stringify(places)));
  };
  document.addEventListener("click", save, { signal, capture: true });

  const places = withStorage(() => JSON.parse(sessionStorage.getItem(key())));
  if (!places) return;
  sessionStorage.removeItem(key());
  let tries = 0;
  const timer = setInterval(() => {
    const reached = scrollers().map((each, n) => {
      each?.scrollTo(...places[n]);
      return Math.abs((each?.scrollTop ?? 0) - places[n][1]) < 1;
    });
    if (reached.every(Boolean) || ++tries > RETRIES) stop();
  }, RETRY_MS);
  const stop = () => clearInterval(timer);
  signal.addEventListener("abort", stop);
  for (const input of ["wheel", "pointerdown", "keydown"]) addEventListener(input, stop, { signal });
}
