// Returns the words on a page, and a line for each piece of text that is cut or lies over something.
async () => {
  // Just after a change of size, the page can still have its old layout.
  await new Promise((go) => requestAnimationFrame(() => requestAnimationFrame(go)));

  const SLACK = 1.5; // in px, for rounding
  // These are meant to lie over the table. Only what is inside the same one can collide.
  // While the coach's details are open, a phone's felt scrolls under the buttons.
  const LAYERS = `.bj-menu, .bj-drawer, .bj-seat-form, .bj-scorecard, .bj-notice, .bj-hint,
    .bj-banner, .bj-panel-foot, :is(.bj-panel, .bj-progress) > .bj-question, #bj-coming,
    .bj-room:has(.bj-open) .bj-footer`;
  // No text from outside one of these may touch it.
  const SOLID = `button:not(.bj-course-leave, .bj-why), select, textarea, input[type=checkbox], .bj-card,
    .bj-badge, .bj-course, .bj-coach .bj-advice, .bj-coach .bj-coach-side, .bj-tip-line, .bj-plate, .bj-holder`;
  // A player's name may be any length, so it may end in dots after its first few letters.
  const NAME = `bdi, .bj-seat:not(.bj-empty) .bj-name, .bj-reserved .bj-name, .bj-bettor p,
    .bj-amount .widget-label`;
  const UNUSED = ".bj-hidden, .bj-empty .bj-edit"; // these keep whatever they last said
  const PICTURE = ".bj-card svg, .bj-drill svg, .bj-ring svg"; // the lettering of cards and chips

  const root = document.querySelector("#bj-coming") ?? document.querySelector(".bj-table");
  const words = [];
  const faults = [];
  const style = (node) => getComputedStyle(node);
  const lineage = (node) => (node === root ? [root] : [node, ...lineage(node.parentElement)]);
  const nameOf = (node) => node.closest("[class*=bj-]")?.classList.value.match(/bj-\S+/)[0];
  const report = (fault, node, text) => faults.push(`${fault} in ${nameOf(node)}: ${text.trim()}`);

  // Returns a node and the boxes that hold it. A positioned box is not held by a static one.
  function framesOf(node) {
    if (node === root) return [root];
    let holder = node.parentElement;
    if (["absolute", "fixed"].includes(style(node).position)) {
      holder = lineage(holder).find((each) => style(each).position !== "static");
    }
    return [node, ...framesOf(holder)];
  }

  function isSeen(node) {
    if (!node.checkVisibility({ visibilityProperty: true, opacityProperty: true })) return false;
    return lineage(node).every((each) => style(each).clipPath === "none");
  }

  function isRead(node) {
    const { fontSize, textIndent, color } = style(node);
    const isInk = parseFloat(fontSize) > 0 && color !== "rgba(0, 0, 0, 0)";
    return isInk && parseFloat(textIndent) >= 0 && isSeen(node) && !node.closest(PICTURE);
  }

  // A line's box has space above and below its letters, which may be shared.
  function linesOf(textNode) {
    const range = document.createRange();
    range.selectNodeContents(textNode);
    return [...range.getClientRects()]
      .filter((box) => box.width > 1)
      .map(({ x, y, width, height }) => new DOMRect(x, y + height * 0.2, width, height * 0.6));
  }

  function common(a, b) {
    const [left, top] = [Math.max(a.left, b.left), Math.max(a.top, b.top)];
    const [right, bottom] = [Math.min(a.right, b.right), Math.min(a.bottom, b.bottom)];
    return new DOMRect(left, top, Math.max(right - left, 0), Math.max(bottom - top, 0));
  }

  function collide(a, b) {
    const { width, height } = common(a, b);
    return width > SLACK && height > SLACK;
  }

  // Returns the part of a box that is not scrolled out of sight or cut off.
  function inSight(box, node) {
    const frames = framesOf(node).filter((each) => style(each).overflowY !== "visible");
    return frames.reduce((part, frame) => common(part, frame.getBoundingClientRect()), box);
  }

  // Text must stay inside whatever would cut it off, and inside the nearest thing that is painted.
  function checkFit(line, node, text) {
    let isPaintFound = false;
    let isScrolled = false;
    for (const frame of framesOf(node)) {
      const { overflowY, backgroundColor, display } = style(frame);
      const isPainted = backgroundColor !== "rgba(0, 0, 0, 0)" || frame.matches("button, td, th");
      const isLimit = overflowY !== "visible" || (isPainted && !isPaintFound);
      isPaintFound ||= isPainted;
      isScrolled ||= overflowY === "auto";
      if (!isLimit || display === "inline") continue;
      const box = frame.getBoundingClientRect();
      const isTooWide = line.left < box.left - SLACK || line.right > box.right + SLACK;
      const isTooTall = line.top < box.top - SLACK || line.bottom > box.bottom + SLACK;
      if (isTooWide || (isTooTall && !isScrolled)) return report("cut", node, text);
    }
  }

  // A field draws its own text, so that is measured apart. A menu needs room for its arrow.
  function checkField(field, text) {
    const pen = document.createElement("canvas").getContext("2d");
    const { fontWeight, fontSize, fontFamily, paddingLeft, paddingRight } = style(field);
    pen.font = `${fontWeight} ${fontSize} ${fontFamily}`;
    const arrow = field.matches("select") ? 16 : 0;
    const room = field.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight) - arrow;
    if (pen.measureText(text).width > room + SLACK) report("cut", field, text);
  }

  const lines = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { parentElement: node, data: text } = walker.currentNode;
    if (!text.trim() || node.closest(`${UNUSED}, style, script, textarea`)) continue;
    // The browser writes the times, and does not know the made-up language.
    if (!node.closest("code, time")) words.push(text);
    if (node.matches("option") || !isRead(node)) continue;
    if (node.matches("textPath")) {
      const path = root.querySelector(node.href.baseVal);
      if (node.getComputedTextLength() > path.getTotalLength()) report("cut", node, text);
      continue;
    }
    const size = parseFloat(style(node).fontSize) * (node.getScreenCTM?.().a ?? 1);
    if (innerWidth <= 800 && size < 11.95) report("under 12 px", node, text);
    for (const line of linesOf(walker.currentNode)) {
      if (!node.closest(NAME)) checkFit(line, node, text);
      const box = inSight(line, node);
      const isNameLost = node.closest(NAME) && box.height > 0 && box.width < line.width - SLACK;
      if (isNameLost && box.width < 3 * size) report("cut", node, text);
      lines.push({ node, text, box, layer: node.closest(LAYERS) });
    }
  }

  for (const node of [root, ...root.querySelectorAll("*")]) {
    if (node.closest(UNUSED)) continue;
    for (const name of ["aria-label", "aria-description", "title", "placeholder", "alt"]) {
      words.push(node.getAttribute(name) ?? "");
    }
    for (const side of ["::before", "::after"]) {
      const quoted = getComputedStyle(node, side).content.match(/"[^"]*"/g) ?? [];
      words.push(...quoted.map((text) => text.replaceAll("\\a", "")));
    }
    if (node.matches("select") && isSeen(node)) {
      for (const option of node.options) checkField(node, option.text);
    }
    if (node.matches("input[type=text]") && isSeen(node)) {
      checkField(node, node.value || node.placeholder);
    }
  }

  const solids = [...root.querySelectorAll(SOLID)].filter(isSeen).map((node) => {
    const box = inSight(node.getBoundingClientRect(), node);
    return { node, box, layer: node.closest(LAYERS) };
  });
  lines.forEach((line, place) => {
    const isMet = (other) => other.layer === line.layer && collide(line.box, other.box);
    for (const other of lines.slice(0, place).filter(isMet)) {
      if (other.text === line.text && other.node === line.node) continue; // given again for its dots
      report(`over the text of ${nameOf(other.node)}`, line.node, line.text);
    }
    for (const { node } of solids.filter(isMet)) {
      // A hand's badge is pinned to its cards, and a balance lies on the button with the name.
      let owner = node;
      if (node.matches(".bj-card")) owner = node.closest(".bj-hand");
      if (node.matches(".bj-name")) owner = node.closest(".bj-plate");
      if (!owner?.contains(line.node)) report(`over ${nameOf(node)}`, line.node, line.text);
    }
  });
  return { words: [...new Set(words)], faults };
}
