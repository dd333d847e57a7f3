// Draws a session.

const LONG = 200; // sentences
const SPOKEN = { in: "yes", out: "no" }; // the pages' words for the labels

class View {
  constructor(root) {
    this.find = (selector) => root.querySelector(selector);
    this.pane = this.find(".text");
    this.results = new ResultsView(this.find);
  }

  drawStatus({ outbox, collecting }, refitting, notice) {
    const unsaved = outbox.length;
    const status = unsaved ? `Saving ${unsaved}…` : collecting ? "…" : "✓ Saved";
    put(this.find(".status"), "textContent", status);
    put(this.find(".notice"), "textContent", notice ?? "");
    this.find(".labeler").classList.toggle("unsaved", unsaved > 0);
    this.find(".labeler").classList.toggle("refitting", refitting);
  }

  draw(session, { progress, reading, stuck, topic }) {
    put(this.find("h2.of-summary"), "textContent", topic ?? "Summary");
    put(this.find(".progress"), "textContent", progress ?? "");
    put(this.find(".reading"), "textContent", reading ?? "");
    this.find(".labeler").classList.toggle("stuck", Boolean(stuck));
    this.results.draw(session.search, session.result);
    put(this.pane, "ariaBusy", String(!session.ready));
    const instead = session.finished ? "This round is done. Esc shows the figures." : "Loading…";
    if (!session.loaded) return put(this.find(".prompt"), "textContent", instead);
    const { id, cursor, suggestions } = session.visit;
    const [text, view, marks] = [session.texts.get(id), session.view, session.marks()];
    if (this.text !== text) this.drawText(text);
    for (const index of suggestions) if (marks[index] === ".") marks[index] = "?";
    marks.forEach((mark, index) => {
      if (mark !== this.marks[index]) this.spans[index].dataset.state = STATES[mark];
      const shade = view.shades[index];
      if (shade !== this.shades[index]) this.spans[index].dataset.shade = shade;
    });
    Object.assign(this, { marks, shades: view.shades });
    this.drawKinds(view.apart);
    this.drawReasons(session.explaining, session.explanation);
    this.drawCursor(cursor);
    this.drawSummary(view.check ? marks.flatMap((m, i) => (m === "y" ? i : [])) : view.summary);
    put(this.find(".prompt"), "textContent", this.prompt(session, topic));
    put(this.find(".undone"), "textContent", session.said ?? "");
    put(this.find(".note"), "textContent", view.note);
    this.find(".labeler").classList.toggle("checking", Boolean(view.check));
    put(this.find("[data-command=play]"), "hidden", !text.audio);
    put(this.find("[data-command=play]"), "ariaPressed", String(session.listening));
    put(this.find("[data-command=previous]"), "disabled", session.at === 0);
  }

  prompt(session, topic) {
    const { nothingLeft, checking, results, result, spotting } = session;
    const { cursor, suggestions } = session.visit;
    const asked = topic ? `does it belong under “${topic}”?` : "does it belong in the summary?";
    if (spotting) return `Spot check ${session.number} of ${session.until}: ${asked}`;
    if (checking) return "Check: read it all, say yes to each sentence that you want, and press Done.";
    if (results && cursor === null) return "That was the last result. Esc goes back to the suggestions.";
    if (results?.[result]?.index === cursor) {
      return `Result ${result + 1} of ${results.length}: ${asked}`;
    }
    if (cursor === null) return nothingLeft ? "Every sentence has an answer." : "Choose a sentence.";
    const number = suggestions.indexOf(cursor) + 1;
    const kind = this.text.kinds[cursor];
    if (this.apart.includes(kind)) return `${kind}: set aside until you say yes to one. Does this belong?`;
    const which = number ? `Suggestion ${number} of ${suggestions.length}` : `Sentence ${cursor + 1}`;
    return `${which}: ${asked}`;
  }

  drawText(text) {
    Object.assign(this, { text, marks: [], shades: "", cursor: undefined, summary: null, apart: null });
    this.find(".title").textContent = text.title || text.id;
    this.find(".id").textContent = text.title ? text.id : "";
    const { blocks, spans } = layOut(text);
    this.spans = spans;
    this.pane.classList.toggle("long", this.spans.length > LONG);
    this.pane.dataset.document = text.id;
    this.pane.replaceChildren(...blocks);
    this.pane.scrollTop = 0;
  }

  drawKinds(apart) {
    if (this.apart && String(apart) === String(this.apart)) return;
    this.apart = apart;
    for (const fold of this.pane.querySelectorAll("details")) {
      const isApart = fold.classList.toggle("apart", apart.includes(fold.dataset.kind));
      fold.open ||= !isApart || fold.querySelector("[data-state=in]") !== null;
    }
  }

  offerSplit() {
    if (!this.spans[this.cursor]) return;
    const words = splitPoints(this.text.sentences[this.cursor], this.text.spans[this.cursor][0]);
    this.find(".split .words").replaceChildren(...words);
    this.find(".split").showModal();
  }

  drawCursor(cursor) {
    if (cursor === this.cursor) return;
    this.spans[this.cursor]?.removeAttribute("aria-current");
    const span = this.spans[(this.cursor = cursor)];
    if (!span) return;
    span.setAttribute("aria-current", "true");
    span.closest("details")?.setAttribute("open", "");
    const { state } = span.dataset;
    this.find(".spoken").textContent = `${SPOKEN[state] ?? state}: ${span.textContent}`;
    const [box, pane] = [span.getBoundingClientRect(), this.pane.getBoundingClientRect()];
    if (box.top < pane.top + 4 || box.bottom > pane.bottom - 4) {
      this.pane.scrollTop += box.top - pane.top - Math.max(0, pane.height - box.height) / 2;
    }
  }

  drawReasons(open, explanation) {
    if (this.find(".why").hidden === open) {
      this.find(".why").hidden = !open;
      this.drawCursor(null); // the text has another height, so the cursor is brought into view anew
    }
    put(this.find("[data-command=why]"), "ariaExpanded", String(open));
    if (explanation === this.explanation) return;
    this.explanation = explanation;
    const { reasons = [], examples = [] } = explanation ?? {};
    const rows = reasons.flatMap(([name, effect]) => [
      element("dt", { textContent: name }),
      element("dd", { textContent: effect, className: effect < 0 ? "lowers" : "raises" }),
    ]);
    this.find(".why dl").replaceChildren(...rows);
    const items = examples.map(([text, mark]) => {
      const item = element("li", { dir: "auto", textContent: text, title: text });
      item.dataset.like = `Like one that you said ${SPOKEN[STATES[mark]]} to`;
      return item;
    });
    this.find(".why ul").replaceChildren(...items);
  }

  drawSummary(indices) {
    const items = indices.filter((i) => this.marks[i] !== "n").map((i) => [i, this.marks[i] === "y"]);
    if (String(items) === this.summary) return;
    this.summary = String(items);
    const nodes = items.map(([index, picked]) => {
      const item = element("li", { dir: "auto", textContent: this.text.sentences[index] });
      Object.assign(item.dataset, { index, by: picked ? "Your pick" : "Model's pick" });
      return item;
    });
    this.find(".summary").replaceChildren(...nodes);
  }
}
