// Gets every answer to the server. Streamlit merges and drops messages, so an answer stays in
// the outbox, and in every message, until a reply says that it is committed.

const RESEND_MS = 1000;
const POLL_MS = 40; // while the model is refitting
const IDLE_MS = 1500; // between looks at what others have saved

class Channel {
  constructor(project, stashPath) {
    this.project = project;
    this.stash = new Stash(project, stashPath);
    this.sent = 0; // the number of the last message
    // These two make an event's key. A page has a channel for each name that is used on it.
    this.id = crypto.getRandomValues(new Uint32Array(3)).join("-");
    this.seq = 0;
    this.waiting = false; // one message is in flight at a time
    this.dirty = false;
    this.outbox = [];
    this.collecting = true; // events from other ports are older, and must go first
    this.collected = this.stash
      .collect()
      .then((events) => this.adopt(events))
      .catch(() => {}) // they stay where they are, for the next visit
      .finally(() => (this.collecting = false));
  }

  // Called for each mount, with Streamlit's send function. A page that shows labels gives
  // `describe`, for the rest of each message, and is kept up to date.
  connect(post, describe) {
    Object.assign(this, { post, describe, waiting: false });
    this.adopt(this.stash.events());
  }

  disconnect() {
    clearTimeout(this.timer);
    this.post = null;
  }

  adopt(events) {
    const byKey = new Map([...events, ...this.outbox].map((event) => [event.key, event]));
    this.outbox = [...byKey.values()].sort(oldestFirst);
    if (this.outbox.length) this.dirty = true;
  }

  add(fields) {
    const seq = ++this.seq;
    const event = { ...fields, key: `${this.id}:${seq}`, seq, time: Date.now() };
    this.blocked = !this.stash.add([event]);
    this.outbox.push(event);
    this.dirty = true;
  }

  // Sends what has changed, unless a reply is due. `again` sends in any case.
  flush(again = false) {
    if (!this.post || this.collecting || (!again && (this.waiting || !this.dirty))) return;
    Object.assign(this, { waiting: true, dirty: false });
    const { project, outbox: events } = this;
    this.post({ ...this.describe?.(), project, number: ++this.sent, time: Date.now(), events });
    this.later(RESEND_MS);
  }

  refresh() {
    this.dirty = true;
    if (!document.hidden) this.flush();
  }

  // Returns the events that this reply is the first to settle.
  receive(reply) {
    const settled = this.outbox.filter((event) => reply.settled.includes(event.key));
    this.outbox = this.outbox.filter((event) => !settled.includes(event));
    this.stash.remove(settled);
    if (this.waiting && reply.to !== this.sent) return settled;
    this.waiting = false;
    clearTimeout(this.timer);
    if (reply.problem) this.later(RESEND_MS);
    else if (this.outbox.length) this.dirty = true;
    else if (!reply.fresh) this.later(POLL_MS);
    else if (this.describe) this.timer = setTimeout(() => this.refresh(), IDLE_MS);
    return settled;
  }

  later(delay) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.flush(true), delay);
  }
}
