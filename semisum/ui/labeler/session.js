// Where the user is, and what each command does there. No DOM, and no scoring.

const MARKS = { in: "y", out: "n", skip: "s", clear: ".", undo: "." };
const EDITS = ["split", "join"];
const TRAIL = 30; // documents that "previous" can go back through
const TEXTS = 40; // documents whose text is kept

class Session {
  constructor(project, annotator) {
    Object.assign(this, { annotator, channel: new Channel(project) });
    this.placeKey = `semisum:${project}:place:${annotator}`;
    this.texts = new Map();
    this.views = new Map();
    this.openedAt = new Map(); // the last message sent before each document was opened
    this.upcoming = [];
    this.recent = [];
    this.explaining = false; // "Why this sentence" is open
    this.listening = false; // each sentence is played as the cursor comes to it
    this.advancing = false; // a document is finished, and the next is not known yet
    // The trail holds visits: {id, questions, cursor}. Questions stay put during a visit.
    // Drafts hold the picks in check documents, {id, picks}, until each is done.
    const place = withStorage((storage) => JSON.parse(storage.getItem(this.placeKey)));
    Object.assign(this, { trail: [], at: -1, drafts: [] }, place);
  }

  get visit() {
    return this.trail[this.at];
  }

  get ready() {
    return !this.advancing && this.texts.has(this.visit?.id) && this.views.has(this.visit.id);
  }

  // The server's reasons, if they are for the sentence under the cursor.
  get reasons() {
    const [id, index] = this.why?.of ?? [];
    return id === this.visit?.id && index === this.visit?.cursor ? this.why?.reasons : undefined;
  }

  get checking() {
    return this.views.get(this.visit.id).check;
  }

  get place() {
    return JSON.stringify([this.visit?.id, this.visit?.cursor]);
  }

  describe() {
    const { revision, visit } = this;
    const seen = this.trail.map((visit) => visit.id);
    const why = this.explaining ? visit?.cursor : null;
    const hear = this.listening && this.heard !== this.place ? visit?.cursor : null;
    return { document: visit?.id, seen, why, hear, revision, have: [...this.texts.keys()] };
  }

  // Sentences were split or joined, or documents removed, so indexes may have moved.
  revise(revision) {
    const cursor = this.texts.get(this.visit?.id)?.spans[this.visit.cursor]?.[0];
    for (const visit of this.trail) Object.assign(visit, { questions: null, cursor: null });
    if (this.visit) this.visit.character = cursor;
    this.revision = revision;
    this.texts.clear();
    this.views.clear();
  }

  receive(reply) {
    if (reply.revision !== (this.revision ??= reply.revision)) this.revise(reply.revision);
    const shown = this.views.get(this.visit?.id);
    this.views = new Map([shown ?? [], reply.views].flat().map((view) => [view.id, view]));
    for (const text of reply.texts) this.texts.set(text.id, text);
    for (const id of this.texts.keys()) {
      if (this.texts.size > TEXTS && !this.views.has(id)) this.texts.delete(id);
    }
    this.upcoming = reply.upcoming.filter((id) => (this.openedAt.get(id) ?? -1) < reply.to);
    this.nothingLeft = !reply.upcoming.length;
    this.recent = reply.recent;
    this.why = reply.why;
    const unknown = reply.asked === this.visit?.id && reply.asked !== reply.current;
    if (unknown) this.trail.splice(this.at--, 1);
    if (unknown || !this.visit) this.open(reply.current);
    if (this.advancing) this.advance();
    this.settle();
  }

  // Gives a new visit its questions once they have arrived, and remembers the place.
  settle() {
    const { visit, trail, at, advancing, revision, drafts } = this;
    if (!this.ready) this.channel.dirty = true;
    else if (!visit.questions) {
      visit.questions = this.views.get(visit.id).questions;
      const { spans } = this.texts.get(visit.id);
      if (visit.character >= 0) visit.cursor = spans.findIndex(([, end]) => end > visit.character);
      if (!spans[visit.cursor]) visit.cursor = this.openQuestions()[0] ?? (this.checking ? 0 : null);
      delete visit.character;
    }
    if (this.explaining && visit?.cursor !== null && !this.reasons) this.channel.dirty = true;
    if (this.ready && this.texts.get(visit.id).audio && this.describe().hear !== null) {
      this.channel.dirty = true;
    }
    const place = JSON.stringify({ trail, at, advancing, revision, drafts });
    withStorage((storage) => storage.setItem(this.placeKey, place));
  }

  // The server's marks, with the answers that are still on their way laid over them.
  marks(id = this.visit.id) {
    let marks = [...this.views.get(id).marks];
    for (const event of this.channel.outbox) {
      if (event.document !== id || event.annotator !== this.annotator) continue;
      if (event.value === "rest") marks = marks.map((mark) => (mark === "y" ? "y" : "n"));
      else if (MARKS[event.value]) marks[event.sentence] = MARKS[event.value];
    }
    const picks = this.views.get(id).check && this.draft(id)?.picks;
    if (!picks || !this.texts.has(id)) return marks;
    const isPicked = ([a, b]) => picks.some(([start, end]) => start < b && a < end);
    return this.texts.get(id).spans.map((span) => (isPicked(span) ? "y" : "."));
  }

  // An event names characters, so that a split or a join elsewhere cannot move it.
  send(value, fields = {}) {
    const { id, cursor } = this.visit;
    const span = this.texts.get(id).spans[cursor];
    const { annotator } = this;
    this.channel.add({ document: id, sentence: cursor, span, annotator, value, ...fields });
  }

  draft(id) {
    return this.drafts.find((draft) => draft.id === id);
  }

  picks(marks = this.marks()) {
    return this.texts.get(this.visit.id).spans.filter((_, index) => marks[index] === "y");
  }

  pick(value) {
    const { id, cursor } = this.visit;
    const marks = this.marks().with(cursor, MARKS[value]);
    this.drafts = [...this.drafts.filter((d) => d.id !== id), { id, picks: this.picks(marks) }];
    if (value !== "clear") this.move(1);
  }

  openQuestions(id = this.visit.id, questions = this.visit.questions) {
    const marks = this.marks(id);
    return questions.filter((index) => marks[index] === ".");
  }

  answer(value) {
    const { cursor } = this.visit;
    if (cursor === null) return;
    if (this.checking) return this.pick(value);
    const wasAsked = this.openQuestions().includes(cursor);
    this.send(value);
    if (value === "clear") return;
    const open = this.openQuestions();
    if (open.length) this.visit.cursor = open.find((index) => index > cursor) ?? open[0];
    else if (!wasAsked && cursor + 1 < this.marks().length) this.move(1);
    else this.advance();
  }

  restOut() {
    if (this.checking) this.send("check", { picks: this.picks() });
    else this.send("rest");
    this.drafts = this.drafts.filter((draft) => draft.id !== this.visit.id);
    this.advance();
  }

  edit(value, fields) {
    if (this.visit.cursor !== null) this.send(value, fields);
  }

  undo() {
    // In a check, the keys must not reach back to a label in another document.
    if (this.checking && this.draft(this.visit.id)) {
      this.move(-1);
      return this.pick("clear");
    }
    const isOwn = ({ annotator, value }) => annotator === this.annotator && !EDITS.includes(value);
    const outbox = this.channel.outbox.filter(isOwn);
    const undone = new Set(outbox.map((event) => event.undoes));
    const last = [...this.recent, ...outbox].findLast((a) => !a.undoes && !undone.has(a.key));
    if (!last) return;
    const { key, document, sentence } = last;
    this.send("undo", { document, sentence, undoes: key });
    let at = this.trail.findLastIndex((visit) => visit.id === document);
    if (at < 0) this.trail.splice((at = this.at), 0, { id: document, questions: [sentence] });
    this.goTo(at);
    this.visit.cursor = sentence ?? this.visit.cursor;
  }

  move(by) {
    const { cursor } = this.visit;
    this.select(cursor === null ? 0 : Math.max(0, Math.min(this.marks().length - 1, cursor + by)));
  }

  select(index) {
    this.visit.cursor = index;
  }

  previous() {
    if (this.at > 0) this.goTo(this.at - 1);
  }

  next() {
    if (this.at < this.trail.length - 1) this.goTo(this.at + 1);
    else this.open(this.takeUpcoming() ?? this.views.get(this.visit.id).following);
  }

  // Goes on to the next question: where the user was before going back, or in a new document.
  advance() {
    if (this.at < this.trail.length - 1) return this.goTo(this.trail.length - 1);
    const id = this.takeUpcoming();
    if (id !== undefined) return this.open(id);
    // With nothing left to ask there is no cursor, so that one key too many changes no label.
    this.visit.cursor = null;
    this.advancing = !this.nothingLeft;
  }

  takeUpcoming() {
    const hasQuestions = (id) => this.openQuestions(id, this.views.get(id).questions).length;
    this.upcoming = this.upcoming.filter(hasQuestions);
    return this.upcoming.shift();
  }

  open(id, cursor = null) {
    this.trail = [...this.trail.slice(1 - TRAIL), { id, questions: null, cursor }];
    this.goTo(this.trail.length - 1);
  }

  goTo(at) {
    Object.assign(this, { at, advancing: false });
    this.openedAt.set(this.visit.id, this.channel.sent);
    this.channel.dirty = true;
  }
}
