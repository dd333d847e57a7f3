// A round of spot checks: one drawn sentence at a time, in a text with no marks and no shading.

const SPOT_COMMANDS = ["in", "out", "skip", "undo", "play", "help", "close"];

class SpotSession extends Session {
  // It shares the channel of the question's other session, so that answers keep their order.
  constructor({ annotator, question, channel }) {
    super(channel.project, annotator, question, channel.stash.path);
    Object.assign(this, { channel, trail: [], at: -1, drawn: null, spotting: true });
  }

  get loaded() {
    return this.texts.has(this.visit?.id);
  }

  get view() {
    const shades = "0".repeat(this.marks().length);
    return { shades, summary: [], apart: [], note: "" };
  }

  get checking() {
    return false;
  }

  // Of the sentence on screen, counting from 1.
  get number() {
    return this.done + this.unsaved().length + 1;
  }

  get finished() {
    return this.drawn?.length === 0 && !this.unsaved().length;
  }

  allows(command) {
    return SPOT_COMMANDS.includes(command);
  }

  marks() {
    return this.texts.get(this.visit.id).spans.map(() => ".");
  }

  receive({ revision, drawn, done, until, texts, undone }, settled) {
    const isUndone = settled.some((event) => event.key === undone?.key);
    if (revision !== this.revision) this.texts.clear();
    if (isUndone) this.said = undone.said;
    // Otherwise the sentence on screen stays, even if the draw has changed under it.
    if (isUndone || revision !== this.revision || !drawn.length) this.at = -1;
    Object.assign(this, { revision, drawn, done, until });
    for (const text of texts) this.texts.set(text.id, text);
    const needed = [this.visit, ...drawn].map((each) => each?.id);
    for (const id of this.texts.keys()) if (!needed.includes(id)) this.texts.delete(id);
  }

  settle() {
    const next = this.visit ? null : this.drawn?.find((each) => this.isOpen(each));
    if (next) Object.assign(this, { trail: [{ id: next.id, cursor: next.index, suggestions: [] }], at: 0 });
    if (this.visit && (!this.loaded || this.wantsSound)) this.channel.dirty = true;
  }

  isOpen({ id, index }) {
    const span = String(this.texts.get(id)?.spans[index]);
    return !this.unsaved().some((event) => event.document === id && String(event.span) === span);
  }

  answer(answer) {
    this.send("spot", { answer });
    this.at = -1;
  }

  undo() {
    this.send("undo", { spotting: true });
  }

  select() {} // only the drawn sentence can be answered
}
