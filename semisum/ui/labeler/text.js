// A document's text as elements. Users' text enters the page through textContent only.

const BLOCK = 25; // sentences in a block at most, so that a long text is laid out piece by piece
const UNFOLDED = 3; // sentences at most, in a fold that starts open
const STATES = { y: "in", n: "out", s: "skipped", "?": "suggested", ".": "unlabeled" };

// Writing an unchanged value would still make the browser draw it again.
function put(target, name, value) {
  if (target[name] !== value) target[name] = value;
}

function element(tag, properties = {}) {
  return Object.assign(document.createElement(tag), properties);
}

// The headings and paragraphs, and within them an element for each sentence.
function layOut(text) {
  const blocks = [];
  const asides = (index) =>
    (text.asides[index] ?? []).map(([textContent, isHeading]) =>
      element(isHeading ? "h3" : "pre", { dir: "auto", textContent }),
    );
  const spans = text.sentences.map((sentence, index) => {
    const where = text.where[index];
    blocks.push(...asides(index));
    const opens = text.paragraphs[index] !== text.paragraphs[index - 1] || text.asides[index] || where;
    if (opens || text.kinds[index] !== text.kinds[index - 1] || blocks.at(-1).childElementCount >= BLOCK) {
      blocks.push(element("p", { dir: "auto" }));
      if (text.kinds[index]) blocks.at(-1).dataset.kind = text.kinds[index];
    }
    if (where) blocks.at(-1).append(element("bdi", { className: "where", textContent: where }));
    const span = element("span", { className: "sentence", textContent: sentence });
    span.dataset.index = index;
    blocks.at(-1).append(span, " ");
    return span;
  });
  return { blocks: folded([...blocks, ...asides(spans.length)]), spans };
}

// Text that is not the body stands under the name of its kind, and much of it is folded away.
function folded(blocks) {
  const groups = [];
  for (const block of blocks) {
    const kind = block.dataset.kind;
    if (kind && groups.at(-1)?.kind === kind) groups.at(-1).blocks.push(block);
    else groups.push({ kind, blocks: [block] });
  }
  return groups.map(({ kind, blocks }) => {
    if (!kind) return blocks[0];
    const count = blocks.reduce((sum, block) => sum + block.querySelectorAll(".sentence").length, 0);
    const fold = element("details", { open: count <= UNFOLDED });
    fold.dataset.kind = kind;
    fold.append(element("summary", { textContent: count > 1 ? `${kind} (${count})` : kind }), ...blocks);
    return fold;
  });
}

// A sentence with a button for each word that could start a new one. Offsets count code points.
function splitPoints(sentence, start) {
  let offset = start;
  const parts = new Intl.Segmenter(undefined, { granularity: "word" }).segment(sentence);
  return [...parts].map(({ segment, index }) => {
    const part = element(index && segment.trim() ? "button" : "span", { textContent: segment });
    if (part.tagName === "BUTTON") part.dataset.offset = offset;
    offset += [...segment].length;
    return part;
  });
}
