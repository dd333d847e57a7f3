// Where the user is, and what each command does there. No DOM, and no scoring.

const MARKS = { in: "y", out: "n", skip: "s", clear: ".", pick: "y", pass: "." };
const AWAITED = ["undo", "split", "join"]; // only the server knows what is on screen after these
const TRAIL = 30; // documents that "previous" can go back through
const TEXTS = 40; // documents whose text is kept

class Session {
  constructor(project, annotator, question, stashPath) {
    Object.assign(this, { annotator, question, channel: new Channel(project, stashPath) });
    this.placeKey = `semisum:${project}:place:${question}:${annotator}`;
    this.texts = new Map();
    this.views = new Map();
    this.openedAt = new Map(); // the last message sent before each document was opened
    this.upcoming = [];
    this.search = null;
    this.explaining = false; // "Why this sentence" is open
    this.listening = false; // each sentence is played as the cursor comes to it
    this.advancing = false; // a document is finished, and the next is not known yet
    // The trail holds visits: {id, suggestions, cursor}. Suggestions stay put during a visit.
    // A visit to a search's result has that one sentence as its suggestion.
    const place = withStorage((storage) => JSON.parse(storage.getItem(this.placeKey)));
    Object.assign(this, { trail: [], at: -1 }, place);
  }

  get visit() {
    return this.trail[this.at];
  }

  get loaded() {
    return !this.advancing && this.texts.has(this.visit?.id) && this.views.has(this.visit.id);
  }

  get ready() {
    const awaits = this.unsaved().some((event) => AWAITED.includes(event.value));
    return this.loaded && !awaits && !this.searching;
  }

  get searching() {
    return this.search?.results === null;
  }

  // While there are any, they come in place of the suggestions.
  get results() {
    return this.search?.results?.length ? this.search.results : null;
  }

  // The number of the result that is being visited, or -1.
  get result() {
    return this.search?.numberOf(this.visit?.id, this.visit?.suggestions?.[0]) ?? -1;
  }

  // The server's reasons, if they are for the sentence under the cursor.
  get explanation() {
    const [id, index] = this.why?.of ?? [];
    return id === this.visit?.id && index === this.visit?.cursor ? this.why : undefined;
  }

  get view() {
    return this.views.get(this.visit.id);
  }

  get checking() {
    return this.view.check;
  }

  get wantsSound() {
    return this.ready && this.texts.get(this.visit.id).audio && this.describe().hear !== null;
  }

  allows() {
    return true;
  }

  get place() {
    return JSON.stringify([this.visit?.id, this.visit?.cursor]);
  }

  unsaved() {
    const { annotator, question, channel } = this;
    return channel.outbox.filter((event) => event.annotator === annotator && event.question === question);
  }

  describe() {
    const { revision, visit } = this;
    const seen = this.trail.map((visit) => visit.id);
    const why = this.explaining ? visit?.cursor : null;
    const hear = this.listening && this.heard !== this.place ? visit?.cursor : null;
    const find = this.searching ? this.search.query : null;
    const ahead = this.search?.documentsAfter(this.result) ?? [];
    const have = [...this.texts.keys()];
    return { document: visit?.id, seen, why, hear, find, ahead, revision, have };
  }

  // Sentences were split or joined, or documents removed, so indexes may have moved.
  revise(revision) {
    const cursor = this.texts.get(this.visit?.id)?.spans[this.visit.cursor]?.[0];
    for (const visit of this.trail) Object.assign(visit, { suggestions: null, cursor: null });
    if (this.visit) this.visit.character ??= cursor;
    this.revision = revision;
    if (this.search) this.find(this.search.query);
    this.texts.clear();
    this.views.clear();
  }

  // `settled` holds the events that this reply is the first to settle.
  receive(reply, settled) {
    if (reply.revision !== (this.revision ??= reply.revision)) this.revise(reply.revision);
    const shown = this.views.get(this.visit?.id);
    this.views = new Map([shown ?? [], reply.views].flat().map((view) => [view.id, view]));
    for (const text of reply.texts) this.texts.set(text.id, text);
    for (const id of this.texts.keys()) {
      if (this.texts.size > TEXTS && !this.views.has(id)) this.texts.delete(id);
    }
    this.upcoming = reply.upcoming.filter((id) => (this.openedAt.get(id) ?? -1) < reply.to);
    this.nothingLeft = !reply.upcoming.length;
    this.why = reply.why;
    const unknown = reply.asked === this.visit?.id && reply.asked !== reply.current;
    if (unknown) this.trail.splice(this.at--, 1);
    if (unknown || !this.visit) this.open(reply.current);
    if (settled.some((event) => event.key === reply.undone?.key)) this.showUndone(reply.undone);
    if (this.search?.receive(reply.found) && this.results) this.openResult(this.search.openAfter(-1)[0] ?? 0);
    if (this.advancing) this.advance();
    this.settle();
  }

  // Gives a new visit its suggestions once they have arrived, and remembers the place.
  settle() {
    const { visit, trail, at, advancing, revision } = this;
    if (!this.loaded) this.channel.dirty = true;
    else if (!visit.suggestions || visit.character >= 0) {
      visit.suggestions ??= this.views.get(visit.id).suggestions;
      const { spans } = this.texts.get(visit.id);
      const isBefore = ([start]) => start <= visit.character;
      if (visit.character >= 0) visit.cursor = spans.findLastIndex(isBefore);
      if (!spans[visit.cursor]) visit.cursor = this.openSuggestions()[0] ?? (this.checking ? 0 : null);
      delete visit.character;
    }
    this.markResults();
    if (this.explaining && visit?.cursor !== null && !this.explanation) this.channel.dirty = true;
    if (this.wantsSound) this.channel.dirty = true;
    const place = JSON.stringify({ trail, at, advancing, revision });
    withStorage((storage) => storage.setItem(this.placeKey, place));
  }

  // The server's marks, with the answers that are still on their way laid over them.
  marks(id = this.visit.id) {
    let marks = [...this.views.get(id).marks];
    for (const { document, value, span } of this.unsaved()) {
      if (document !== id) continue;
      if (value === "rest") marks = marks.map((mark) => (mark === "y" ? "y" : "n"));
      if (!MARKS[value]) continue;
      this.texts.get(id)?.spans.forEach(([start, end], index) => {
        if (start === span[0] || (start < span[1] && span[0] < end)) marks[index] = MARKS[value];
      });
    }
    return marks;
  }

  // An event names characters, so that a split or a join elsewhere cannot move it.
  send(value, fields = {}) {
    const { id, cursor } = this.visit;
    const span = this.texts.get(id).spans[cursor];
    const { annotator, question } = this;
    this.channel.add({ document: id, span, annotator, question, value, ...fields });
  }

  pick(value) {
    this.send(value === "in" ? "pick" : "pass");
    if (value !== "clear") this.move(1);
  }

  openSuggestions(id = this.visit.id, suggestions = this.visit.suggestions) {
    const marks = this.marks(id);
    return suggestions.filter((index) => marks[index] === ".");
  }

  answer(value) {
    const { cursor } = this.visit;
    if (cursor === null) return;
    if (this.checking) return this.pick(value);
    const isResult = this.results?.[this.result]?.index === cursor;
    const wasAsked = isResult || this.openSuggestions().includes(cursor);
    this.send(value);
    if (value === "clear") return;
    const open = this.openSuggestions();
    if (open.length) this.visit.cursor = open.find((index) => index > cursor) ?? open[0];
    else if (!wasAsked && cursor + 1 < this.marks().length) this.move(1);
    else this.advance();
  }

  restOut() {
    const marks = this.marks();
    const picks = this.texts.get(this.visit.id).spans.filter((_, index) => marks[index] === "y");
    if (this.checking) this.send("check", { picks });
    else this.send("rest");
    this.advance();
  }

  edit(value, fields) {
    if (this.visit.cursor !== null) this.send(value, fields);
  }

  // In an open check, the key must not reach back to a label in another document.
  undo() {
    this.send("undo", { checking: this.checking && !this.view.finished });
  }

  showUndone({ document, character, said }) {
    this.said = said;
    if (document === null) return;
    let at = this.visit.id === document ? this.at : this.trail.findLastIndex((v) => v.id === document);
    if (at < 0) this.trail.splice((at = this.at), 0, { id: document, suggestions: null });
    this.goTo(at);
    this.visit.character = character;
  }

  move(by) {
    const { cursor } = this.visit;
    this.select(cursor === null ? 0 : Math.max(0, Math.min(this.marks().length - 1, cursor + by)));
  }

  select(index) {
    this.visit.cursor = index;
  }

  find(query) {
    this.search = new Search(query);
    this.channel.dirty = true;
  }

  findMore() {
    const { id, cursor } = this.visit;
    if (cursor !== null && !this.checking) this.find({ like: [id, ...this.texts.get(id).spans[cursor]] });
  }

  endSearch() {
    const wasAtResult = this.result >= 0;
    this.search = null;
    if (!wasAtResult) return;
    this.goTo(this.trail.length - 1);
    this.advance();
  }

  openResult(number) {
    const result = this.results[number];
    if (result) this.open(result.id, result.index, [result.index]);
  }

  markResults() {
    this.search?.update((id) => (this.views.has(id) && this.texts.has(id) ? this.marks(id) : null));
  }

  previous() {
    if (this.results) return this.openResult(this.result - 1);
    if (this.at > 0) this.goTo(this.at - 1);
  }

  next() {
    if (this.results) return this.openResult(this.result + 1);
    if (this.at < this.trail.length - 1) this.goTo(this.at + 1);
    else this.open(this.takeUpcoming() ?? this.view.following);
  }

  // Goes on to the next suggestion: where the user was before going back, or in a new document.
  advance() {
    if (this.results) return this.advanceInResults();
    if (this.at < this.trail.length - 1) return this.goTo(this.trail.length - 1);
    const id = this.takeUpcoming();
    if (id !== undefined) return this.open(id);
    // With nothing left to ask there is no cursor, so that one key too many changes no label.
    this.visit.cursor = null;
    this.advancing = !this.nothingLeft;
  }

  advanceInResults() {
    this.markResults();
    const [number] = this.search.openAfter(this.result);
    if (number === undefined) this.visit.cursor = null;
    else this.openResult(number);
  }

  takeUpcoming() {
    const hasSuggestions = (id) => this.openSuggestions(id, this.views.get(id).suggestions).length;
    this.upcoming = this.upcoming.filter(hasSuggestions);
    return this.upcoming.shift();
  }

  open(id, cursor = null, suggestions = null) {
    this.trail = [...this.trail.slice(1 - TRAIL), { id, suggestions, cursor }];
    this.goTo(this.trail.length - 1);
  }

  goTo(at) {
    Object.assign(this, { at, advancing: false });
    this.openedAt.set(this.visit.id, this.channel.sent);
    this.channel.dirty = true;
  }
}
