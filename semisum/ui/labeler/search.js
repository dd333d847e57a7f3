// One search and its results. They stay as they came, so that no list shifts under a key.

const PREFETCHED = 2; // results whose documents are sent before they are needed

class Search {
  // A query is {text}, or {like: [document, start, end]}.
  constructor(query) {
    Object.assign(this, { query, results: null, note: "" });
  }

  // Returns whether these are the results that it was waiting for.
  receive(found) {
    if (this.results || JSON.stringify(found?.of) !== JSON.stringify(this.query)) return false;
    Object.assign(this, { results: found.results, note: found.note });
    return true;
  }

  // `marksOf` gives a document's marks, if the browser has them.
  update(marksOf) {
    for (const result of this.results ?? []) result.mark = marksOf(result.id)?.[result.index] ?? result.mark;
  }

  numberOf(id, index) {
    return this.results?.findIndex((result) => result.id === id && result.index === index) ?? -1;
  }

  // The numbers of the unanswered results after this one.
  openAfter(number) {
    return (this.results ?? []).flatMap(({ mark }, n) => (n > number && mark === "." ? n : []));
  }

  documentsAfter(number) {
    return this.openAfter(number).slice(0, PREFETCHED).map((n) => this.results[n].id);
  }
}
