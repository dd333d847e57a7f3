// Gets every answer to the server. Streamlit merges and drops messages, so an answer stays in
// the outbox, and in every message, until a reply says that it is committed.

const RESEND_MS = 1000;
const POLL_MS = 40; // while the model is refitting
const CLIENT = crypto.getRandomValues(new Uint32Array(3)).join("-");

// A browser may block its storage. Answers then wait in memory only.
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

class Channel {
  constructor(project) {
    this.project = project;
    this.prefix = `semisum:${project}:event:`;
    this.sent = 0; // the number of the last message
    this.seq = 0;
    this.waiting = false; // one message is in flight at a time
    this.dirty = false;
    this.outbox = [];
  }

  // Called for each mount, with Streamlit's send function and the rest of each message.
  connect(post, describe) {
    Object.assign(this, { post, describe, waiting: false });
    // Each event has a storage key of its own, so that two tabs cannot overwrite each other's.
    const left = withStorage((storage) =>
      Object.keys(storage)
        .filter((key) => key.startsWith(this.prefix))
        .map((key) => JSON.parse(storage[key])),
    );
    const events = new Map([...(left ?? []), ...this.outbox].map((event) => [event.key, event]));
    this.outbox = [...events.values()].sort((a, b) => a.time - b.time || a.seq - b.seq);
  }

  disconnect() {
    clearTimeout(this.timer);
    this.post = null;
  }

  add(fields) {
    const seq = ++this.seq;
    const event = { ...fields, key: `${CLIENT}:${seq}`, seq, time: Date.now() };
    this.blocked = !withStorage((storage) => {
      storage.setItem(this.prefix + event.key, JSON.stringify(event));
      return true;
    });
    this.outbox.push(event);
    this.dirty = true;
  }

  // Sends what has changed, unless a reply is due. `again` sends in any case.
  flush(again = false) {
    if (!this.post || (!again && (this.waiting || !this.dirty))) return;
    Object.assign(this, { waiting: true, dirty: false });
    this.post({ ...this.describe(), project: this.project, number: ++this.sent, events: this.outbox });
    this.later(RESEND_MS);
  }

  receive(reply) {
    const settled = new Set(reply.settled);
    for (const key of settled) withStorage((storage) => storage.removeItem(this.prefix + key));
    this.outbox = this.outbox.filter((event) => !settled.has(event.key));
    if (this.waiting && reply.to !== this.sent) return;
    this.waiting = false;
    clearTimeout(this.timer);
    if (reply.problem) this.later(RESEND_MS);
    else if (this.outbox.length) this.dirty = true;
    else if (!reply.fresh) this.later(POLL_MS);
  }

  later(delay) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.flush(true), delay);
  }
}
