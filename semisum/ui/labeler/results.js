// Draws a search's results, which take the summary's place.

class ResultsView {
  constructor(find) {
    this.find = find;
    this.list = find(".results ol");
  }

  draw(search, current) {
    this.find(".labeler").classList.toggle("searching", Boolean(search));
    if (!search) return;
    put(this.find(".results h2"), "textContent", this.heading(search));
    put(this.find(".results .hint"), "textContent", search.note);
    const results = search.results ?? [];
    if (this.results !== search.results) this.list.replaceChildren(...results.map(this.item));
    this.results = search.results;
    results.forEach(({ mark }, number) => {
      const item = this.list.children[number];
      put(item.lastChild.dataset, "state", STATES[mark]);
      if (number === current && !item.matches(".current")) item.scrollIntoView({ block: "nearest" });
      item.classList.toggle("current", number === current);
    });
  }

  heading({ query, results }) {
    if (!results) return "Searching…";
    if (!results.length) return "Nothing found";
    return query.like ? "Sentences like that one" : "Found";
  }

  item({ title, text }, number) {
    const item = element("li", { dir: "auto" });
    item.dataset.result = number;
    item.append(
      element("bdi", { className: "source", textContent: title }),
      element("span", { className: "sample", textContent: text }),
    );
    return item;
  }
}
