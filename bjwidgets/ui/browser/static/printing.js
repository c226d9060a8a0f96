// Prints the chart or its worksheet, and saves the chart as a picture.
// chart_printing.py sends both pages ahead as SVG, and printing.css hides all else on paper.

const PICTURE_NAME = "blackjack-chart.png";
const PICTURE_HEIGHT_PX = 2400;

// Returns the SVG of the "chart" or the "worksheet", or undefined unless the Chart is on show.
function pageToPrint(root, name) {
  const template = findVisible(root, ".bj-printing")?.querySelector(`[data-page=${name}]`);
  return template?.content.querySelector("svg");
}

// Returns an element that is printed in the place of the whole page, for as long as it is there.
function paperWith(svg) {
  const paper = element("div", "bj-paper");
  // The SVG has its own margins, and with none the browser leaves out its header and footer.
  // This rule cannot be in printing.css, where it would apply to whatever else is printed.
  paper.append(element("style", "", "@page { size: portrait; margin: 0; }"), svg.cloneNode(true));
  return paper;
}

async function pictureOf(svg) {
  const { width, height } = svg.viewBox.baseVal;
  const canvas = element("canvas");
  canvas.height = PICTURE_HEIGHT_PX;
  canvas.width = Math.floor((PICTURE_HEIGHT_PX * width) / height);
  const image = new Image();
  const text = new XMLSerializer().serializeToString(svg);
  image.src = `data:image/svg+xml,${encodeURIComponent(text)}`;
  await image.decode();
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  const png = await new Promise((resolve) => canvas.toBlob(resolve, "image/png"));
  if (!png) throw new Error("The canvas gave no picture.");
  return new File([png], PICTURE_NAME, { type: png.type });
}

// On an iPhone a download goes to Files, and only the share sheet leads to the photo library.
async function savePicture(svg) {
  const picture = await pictureOf(svg);
  const shared = { files: [picture] };
  const isTouchScreen = matchMedia("(pointer: coarse)").matches;
  if (isTouchScreen && navigator.canShare?.(shared)) {
    try {
      await navigator.share(shared);
      return;
    } catch (error) {
      const wasCancelled = error.name === "AbortError";
      if (wasCancelled) return;
    }
  }
  saveFile(picture.name, picture);
}

function isPrintShortcut(event) {
  const hasModifier = (event.ctrlKey || event.metaKey) && !event.shiftKey && !event.altKey;
  return hasModifier && event.key.toLowerCase() === "p";
}

function listenToPrinting(root, voice, explain, signal) {
  let paper = null;
  // The page that a button has asked for. A phone says "afterprint" while its preview is still
  // open, and may draw the page again. So the request stands until the next press or key.
  let requested = null;

  // A notebook is printed as usual, unless its reader is working in the table.
  const isInUse = () => root.matches(".bj-page") || root.contains(document.activeElement);
  const layPaper = () => {
    paper?.remove();
    if (!requested && !isInUse()) return;
    const svg = pageToPrint(root, requested ?? "chart");
    if (!svg) return;
    paper = paperWith(svg);
    document.body.append(paper);
  };
  const clearPaper = () => {
    requested = null;
    paper?.remove();
  };
  const printPage = (name) => {
    requested = name;
    layPaper();
    window.print();
  };

  const explainNoPicture = () => {
    explain(voice.say("This browser could not make the picture. Use Print instead."));
  };
  const onClick = ({ target }) => {
    if (!target.closest(".bj-printing")) return;
    const chart = pageToPrint(root, "chart");
    if (!chart) return;
    if (target.matches(".bj-print-chart")) printPage("chart");
    if (target.matches(".bj-print-worksheet")) printPage("worksheet");
    if (target.matches(".bj-save-picture")) savePicture(chart).catch(explainNoPicture);
  };
  // JupyterLab would take Ctrl+P for itself, and print the notebook without its widgets.
  const onKey = (event) => {
    clearPaper();
    if (!isPrintShortcut(event) || !isInUse() || !pageToPrint(root, "chart")) return;
    event.preventDefault();
    event.stopPropagation();
    printPage("chart");
  };
  root.addEventListener("click", onClick, { signal });
  window.addEventListener("keydown", onKey, { signal, capture: true });
  window.addEventListener("pointerdown", clearPaper, { signal, capture: true });
  window.addEventListener("beforeprint", layPaper, { signal });
  // Some browsers switch to the styles for paper without a "beforeprint".
  const onMedium = ({ matches }) => {
    if (matches) layPaper();
  };
  matchMedia("print").addEventListener("change", onMedium, { signal });
  signal.addEventListener("abort", clearPaper);
}
