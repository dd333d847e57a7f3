"""How fast does the page answer a key, in a short and in a long document of one project?

python -m benchmarks.keys
"""

import statistics
import tempfile
from pathlib import Path

from semisum import Project, demos
from semisum.readers.records import from_record
from tests.browser.driver import READY, Server, chromium

SIZES = (30, 2000)
KEYS, ROUNDS = 20, 3

# Milliseconds from a key to the frame that shows its mark, and to the frame that shows it saved
# with the refitted scores.
PRESS = """async (pane, key) => {
  const root = pane.closest(".labeler");
  const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const start = performance.now();
  document.dispatchEvent(new KeyboardEvent("keydown", { key }));
  await frame();
  const marked = performance.now() - start;
  while (root.matches(".unsaved, .refitting")) await frame();
  return [marked, performance.now() - start];
}"""


def main() -> None:
    papers = list(demos.aclsum_papers("outcome"))
    sentences = [text for paper in papers for text in paper.texts()]
    times: dict[int, list[list[float]]] = {size: [] for size in SIZES}
    with tempfile.TemporaryDirectory() as home, Server(Path(home)) as server, chromium() as browser:
        with Project(Path(home, "keys.semisum")) as project:
            project.add_items(papers)
            project.add_items(from_record(str(n), {"sentences": sentences[:n]}) for n in SIZES)
        page = browser.new_page()
        for size in SIZES * ROUNDS:
            page.goto(f"{server.url}/?project=keys&document={size}")
            page.locator(READY).wait_for()
            page.locator(".legendtext").first.wait_for()
            # Sentences that are not suggested, so that the document stays open.
            others = page.locator(".sentence:not([data-state=suggested])")
            for n in range(KEYS):
                others.nth(n * (size // 30)).click()
                page.wait_for_timeout(300)
                times[size].append(page.locator(".document > .text").evaluate(PRESS, "ynn"[n % 3]))

    print("Median milliseconds  to the mark  to saved, with new scores")
    medians = [[statistics.median(each) for each in zip(*times[n], strict=True)] for n in SIZES]
    for size, (marked, scored) in zip(SIZES, medians, strict=True):
        print(f"{size:>9} sentences  {marked:11.0f}  {scored:25.0f}")
    marked, scored = (long / short for short, long in zip(*medians, strict=True))
    print(f"{'Ratio':>19}  {marked:11.2f}  {scored:25.2f}")


if __name__ == "__main__":
    main()
