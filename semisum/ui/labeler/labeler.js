// Joins keys, clicks and Streamlit to a session and its view.

const COMMANDS = {
  in: (session) => session.answer("in"),
  out: (session) => session.answer("out"),
  skip: (session) => session.answer("skip"),
  clear: (session) => session.answer("clear"),
  rest: (session) => session.restOut(),
  undo: (session) => session.undo(),
  why: (session) => (session.explaining = !session.explaining),
  join: (session) => session.edit("join"),
  play: (session) => Object.assign(session, { listening: !session.listening, heard: null }),
  like: (session) => session.findMore(),
  down: (session) => session.move(1),
  up: (session) => session.move(-1),
  previous: (session) => session.previous(),
  next: (session) => session.next(),
};
// prettier-ignore
const KEYS = {
  y: "in", n: "out", s: "skip", x: "rest", u: "undo", backspace: "clear", delete: "clear",
  j: "down", arrowdown: "down", arrowright: "down", k: "up", arrowup: "up", arrowleft: "up",
  "[": "previous", "]": "next", w: "why", p: "play", "/": "split", m: "join", "?": "help",
  f: "find", l: "like", q: "question",
};
// A key pressed while a document loads waits for it. One that changes the project does not wait
// long: someone who sees nothing happen presses again, and would label sentences unseen.
const TYPE_AHEAD_MS = 2000;
const ONLY_LOOKING = ["down", "up", "previous", "next", "why", "play", "like"];
// "No to the rest" twice within this time is one press: nobody has read the next document.
const REPEAT_MS = 700;
const SWITCH_MS = 5000; // after which a switch of question has been lost
const DESCRIPTION_BOX = "[class*=st-key-description] input";
// One of ours. Labeling goes on under the one in which Streamlit reports a lost connection.
const DIALOG = "[data-testid=stDialog] [data-testid=stVerticalBlock]";
const OPENING = ".st-key-opening";

const sessions = new Map(); // by project, annotator and question; they outlive a change of page
const mounts = new WeakMap();
let newest; // on a change of project the old component lingers a moment, and must take no key

class Labeler {
  constructor(root, { project, annotator, question, controls, spotting, cookies, stash }) {
    const key = `${project} ${annotator} ${question}`;
    if (!sessions.has(key)) sessions.set(key, new Session(project, annotator, question, stash));
    const kept = sessions.get(key);
    const session = spotting ? new SpotSession(kept) : kept;
    Object.assign(this, { session, view: new View(root), typed: [] });
    this.player = new Audio();
    for (const [name, value] of Object.entries(cookies)) setCookie(name, encodeURIComponent(value));
    this.listeners = new AbortController();
    this.visible = Boolean(controls);
    const { signal } = this.listeners;
    const { channel } = this.session;
    const describe = this.visible ? () => ({ ...session.describe(), leave: this.farewell }) : null;
    channel.connect((message) => this.send("message", message), describe);
    channel.owner = this;
    channel.collected.then(() => signal.aborted || this.update());
    ignoreRepeatedClicks(signal);
    followDestination(signal);
    dropStopovers();
    this.view.find(".labeler").classList.add(this.visible ? "full" : "outbox");
    this.view.find(".labeler").classList.toggle("spotting", spotting);
    if (!this.visible) {
      document.addEventListener("click", (event) => this.onClickInCell(event), { signal });
      keepScrollPlace(signal);
      focusOnOpening(signal);
      return;
    }

    newest?.listeners.abort();
    newest = this;
    this.session.views.clear(); // labels may have changed while another page was open
    const query = new URLSearchParams(location.search);
    const [linked, sentence] = [query.get("document"), query.get("sentence")];
    if (linked && !spotting && (sentence || linked !== this.session.visit?.id)) {
      this.session.open(linked, sentence && Number(sentence));
    }
    releaseFinishedBoxes(signal);
    // Another tab has saved an answer, or this one comes back into view.
    const onStorage = ({ key, newValue }) =>
      key?.startsWith(channel.stash.prefix) && !newValue && channel.refresh();
    window.addEventListener("storage", onStorage, { signal });
    document.addEventListener("visibilitychange", () => channel.refresh(), { signal });
    document.addEventListener("keydown", (event) => this.onKey(event), { signal, capture: true });
    root.addEventListener("click", (event) => this.onClick(event), { signal });
    // Focus stays off the buttons after a click, or Space would press the last one again.
    const keepFocus = (event) => event.target.closest("button, .menu") && event.preventDefault();
    root.addEventListener("mousedown", keepFocus, { signal });
    this.listenToSearchBox(signal);
  }

  listenToSearchBox(signal) {
    const box = (this.searchBox = this.view.find(".find input"));
    // Streamlit cannot see that this is a text box, and would take "r" and "c" for its own keys.
    box.addEventListener("keydown", (event) => event.stopPropagation(), { signal });
    const onSubmit = (event) => {
      event.preventDefault();
      box.blur();
      if (box.value.trim()) this.session.find({ text: box.value });
      else this.session.endSearch();
      this.update();
    };
    box.form.addEventListener("submit", onSubmit, { signal });
  }

  // Esc ends the innermost thing: the menu, a search, or the spot checks.
  close() {
    const menu = this.view.find(".menu");
    if (menu.open) return (menu.open = false);
    if (this.session.spotting) return this.leave();
    this.searchBox.value = "";
    this.searchBox.blur();
    this.session.endSearch();
    this.update();
  }

  stop() {
    this.listeners.abort();
    this.player.pause();
    if (this.session.channel.owner === this) this.session.channel.disconnect();
  }

  receive(reply) {
    const settled = this.session.channel.receive(reply);
    if (reply.refused.length && settled.length) {
      this.notice = reply.refused[0];
      this.typed = []; // they were meant for what did not happen
    }
    if (reply.texts) {
      this.follow(reply.controls);
      if (this.session.searching) this.typed = []; // they were not meant for a result
      this.session.receive(reply, settled);
      if (reply.clip) this.play(reply.clip);
    }
    const { progress, reading, stuck } = this.reply ?? {};
    this.reply = { progress, reading, stuck, ...reply };
    this.update();
  }

  play({ of, source, problem }) {
    const { session, player } = this;
    if (JSON.stringify(of) !== session.place || session.heard === session.place) return;
    session.heard = session.place;
    this.notice = problem;
    if (!source) return;
    player.src = source;
    player.play().catch(() => {}); // the next sentence may interrupt it
  }

  // After one of Streamlit's controls above was used, the keys come back to the document.
  follow(controls) {
    const before = this.reply?.controls;
    if (before?.changes === controls.changes) return;
    document.activeElement?.blur();
    if (before && controls.document) this.session.open(controls.document);
  }

  onKey(event) {
    if (document.querySelector(DIALOG)) return; // a "y" or "n" there is no answer to a sentence
    const command = KEYS[event.key?.toLowerCase()];
    const typing = event.composedPath()[0].closest?.("input:not([type=radio]), textarea, [role=menu]");
    // Some keyboards need AltGr or Option for the brackets.
    const modified = event.metaKey || ((event.ctrlKey || event.altKey) && !"[]".includes(event.key));
    const mayLeave = !typing || typing === this.searchBox;
    if (event.key === "Escape" && mayLeave && !this.view.find("dialog[open]")) return this.close();
    if (!command || typing || modified || this.view.find(".split").open) return;
    event.preventDefault();
    if (!event.repeat || command === "up" || command === "down") this.run(command);
  }

  onClick({ target }) {
    const chosen = target.closest("[data-command], [data-index], [data-offset], [data-result]");
    const { command, index, offset, result } = chosen?.dataset ?? {};
    if (offset) {
      this.view.find(".split").close();
      this.session.edit("split", { offset: Number(offset) });
      return this.update();
    }
    if (!target.closest(".menu summary")) this.view.find(".menu").open = false;
    if (!command && !index && !result) return;
    document.activeElement?.blur();
    if (command) return this.run(command);
    if (result) this.session.openResult(Number(result));
    else if (this.session.ready) this.session.select(Number(index));
    this.update();
  }

  // The buttons in the table's cells carry their events.
  onClickInCell({ target }) {
    const button = target.closest("button[data-event]");
    if (!button) return;
    const event = JSON.parse(decodeURIComponent(button.dataset.event));
    this.session.channel.add({ ...event, annotator: this.session.annotator });
    button.ariaBusy = "true";
    this.update();
  }

  run(command) {
    if (!this.session.allows(command)) return;
    const help = this.view.find(".help");
    if (command === "help") return help.open ? help.close() : help.showModal();
    if (help.open) return;
    // Keys that follow a switch are meant for the next question, which is not here yet.
    if (performance.now() - this.leftAt < SWITCH_MS) return;
    if (command === "question") return this.reply.topic && this.leave();
    if (command === "find") return focusOn(this.searchBox);
    if (command === "reword") return focusOn(document.querySelector(DESCRIPTION_BOX));
    if (command === "close") return this.close();
    const [last, time] = [this.last, performance.now()];
    this.last = { command, time };
    if (command === "rest" && last?.command === command && time - last.time < REPEAT_MS) return;
    this.notice = this.session.said = null;
    if (command === "split") return this.session.ready && this.view.offerSplit();
    this.typed.push({ command, time });
    this.update();
  }

  leave() {
    Object.assign(this, { leftAt: performance.now(), leaving: true });
    this.update();
  }

  runTyped() {
    const { session } = this;
    const onlyLooks = ({ command }) => ONLY_LOOKING.includes(command);
    for (session.settle(); session.ready && this.typed.length; session.settle()) {
      const key = this.typed.shift();
      if (onlyLooks(key) || performance.now() - key.time < TYPE_AHEAD_MS) {
        COMMANDS[key.command](session);
      } else {
        // A later answer would land on this one's sentence, and an undo on an earlier answer.
        this.typed = this.typed.filter(onlyLooks);
        this.notice = "Answers and edits typed during the wait were ignored, so that none is made unseen.";
      }
    }
  }

  update() {
    const { session, view, reply } = this;
    if (this.visible) {
      this.runTyped();
      // Only after an answer, or Back from the figure would lead straight to it again.
      if (session.finished && this.last && !this.leftAt) return this.leave();
      if (this.leaving && (!this.typed.length || session.finished) && !session.channel.outbox.length) {
        this.leaving = false;
        // In every message from now on, because any one of them can be lost.
        this.farewell = `${session.channel.id}:${this.leftAt}`;
        session.channel.dirty = true;
      }
      if (!session.listening) this.player.pause();
      view.draw(session, reply);
    }
    this.mirrorInUrl();
    const notice = reply.problem ?? this.notice ?? reply.warning;
    view.find(".blocked").hidden = !session.channel.blocked;
    view.drawStatus(session.channel, !reply.fresh, notice);
    if (!reply.problem) session.channel.flush();
  }

  mirrorInUrl() {
    const url = new URL(location);
    if (this.reply.topic) url.searchParams.set("question", this.reply.topic);
    else url.searchParams.delete("question");
    if (this.visible && !this.session.spotting) {
      url.searchParams.set("project", this.reply.name);
      url.searchParams.delete("sentence");
      if (this.session.visit) url.searchParams.set("document", this.session.visit.id);
    }
    if (url.href !== location.href) history.replaceState(history.state, "", url);
  }
}

// Streamlit cannot focus a box itself, and may draw it a moment after this component.
function focusOnOpening(signal) {
  const box = document.querySelector(`${OPENING} input`);
  if (box) box.focus();
  else if (document.querySelector(OPENING) && !signal.aborted) setTimeout(focusOnOpening, RETRY_MS, signal);
}

function focusOn(box) {
  box.focus();
  box.select();
}

// Streamlit calls this again for each reply, and the returned function once, on leaving.
export default function ({ parentElement, data, setStateValue }) {
  const root = parentElement.querySelector(".labeler").parentElement;
  if (!mounts.has(root)) mounts.set(root, new Labeler(root, data));
  const labeler = mounts.get(root);
  labeler.send = setStateValue;
  labeler.receive(data);
  return () => {
    labeler.stop();
    mounts.delete(root);
  };
}
