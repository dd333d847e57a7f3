// Goes to the page that the server asks for, and makes Back return to the place that was left.

const SCROLLERS = ["[data-testid=stMain]", "div.answers"];
const RETRY_MS = 100; // between looks at what Streamlit has drawn
const RETRIES = 300;

// The link comes from `frame.way_out`.
function followDestination(signal) {
  const timer = setInterval(() => {
    const link = document.querySelector(".st-key-destination a:not([data-followed])");
    link?.setAttribute("data-followed", "");
    link?.click();
  }, RETRY_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
}

// On the way to another page, Streamlit first adds the old page with the new page's query to the
// history. Back would lead there, and lose the view. So the new page takes that entry's place.
function dropStopovers() {
  if (Object.hasOwn(history, "pushState")) return;
  const push = history.pushState.bind(history);
  let stopover = null; // the query that was just added to the same page
  history.pushState = (state, title, address) => {
    const { pathname, search } = new URL(address, location);
    const isSamePage = pathname === location.pathname;
    if (!isSamePage && search === stopover) history.replaceState(state, title, address);
    else push(state, title, address);
    stopover = isSamePage ? search : null;
  };
  for (const input of ["pointerdown", "keydown", "popstate"]) {
    addEventListener(input, () => (stopover = null), { capture: true });
  }
}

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
