// A document's text as elements. Users' text enters the page through textContent only.

const BLOCK = 25; // sentences in a block at most, so that a long text is laid out piece by piece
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
    if (opens || blocks.at(-1).childElementCount >= BLOCK) {
      blocks.push(element("p", { dir: "auto" }));
    }
    if (where) blocks.at(-1).append(element("bdi", { className: "where", textContent: where }));
    const span = element("span", { className: "sentence", textContent: sentence });
    span.dataset.index = index;
    blocks.at(-1).append(span, " ");
    return span;
  });
  return { blocks: [...blocks, ...asides(spans.length)], spans };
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
