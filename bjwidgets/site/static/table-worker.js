// The table's Python. Its first message says how to start; the rest are the page's
// questions, and messages from the widgets' views.

import { KeptFile } from "./kept-file.js";

const IDLE_MS = 30000; // after this the second Python ends, since a phone is short of memory
// A job that takes longer has lost its worker. The next is given twice as long, for a slow phone.
const FIRST_PATIENCE_MS = 60000;
const KEEP_EVERY_MS = 250;

// Returns a function that has the second Python do a job, and starts that Python when needed.
function jobAsker(start) {
  let worker = null;
  let timer = 0;
  let patience = FIRST_PATIENCE_MS;
  const end = () => {
    worker?.terminate();
    worker = null;
  };
  return (job) =>
    new Promise((resolve, reject) => {
      const giveUp = (cause) => {
        clearTimeout(timer);
        end();
        reject(new Error(cause));
      };
      clearTimeout(timer);
      timer = setTimeout(() => {
        patience *= 2;
        giveUp("The second Python did not answer.");
      }, patience);
      if (!worker) {
        worker = new Worker(start.files["job-worker.js"], { type: "module" });
        worker.postMessage(start);
      }
      worker.onerror = (event) => {
        event.preventDefault(); // it is dealt with here, and is no error of the page's
        giveUp(event.message);
      };
      worker.onmessage = ({ data }) => {
        if (data.failure) return giveUp(data.failure);
        clearTimeout(timer);
        timer = setTimeout(end, IDLE_MS);
        resolve(data.result);
      };
      worker.postMessage(job);
    });
}

async function openTable(start) {
  const { startPython, installNumPy } = await import(start.files["python.js"]);
  const pyodide = await startPython(start);
  let journal = null;
  let parent = null; // the id of the message that Python is answering, if any
  const post = (text, buffers) => {
    journal?.keepChanges(); // a move is on its way to the disk before it is seen
    postMessage({ text, buffers: buffers.toJs(), parent });
  };
  const { LateFiles } = pyodide.pyimport("bjwidgets.site.late_files");
  const fetchFile = (name) => postMessage({ wantsFile: name });
  const lateFiles = LateFiles(pyodide.toPy(start.languages), fetchFile);
  const keepCatalogue = ({ name, contents }) =>
    lateFiles.keep_catalogue(name, pyodide.toPy(new Uint8Array(contents)));
  if (start.catalogue) keepCatalogue(start.catalogue);
  // This comes before the table's modules are imported, since they ask which languages there are.
  pyodide.pyimport("bjwidgets.locale.catalogues").take_catalogues_from(lateFiles);
  const { Tab } = pyodide.pyimport("bjwidgets.site.tab");
  const tab = Tab(start.query, post, jobAsker(start), lateFiles);
  journal = new KeptFile(pyodide.FS, tab.journal_path, (fault) => tab.report_storage(fault));
  // The learner's record is written in a lull, when Python has nothing to send.
  setInterval(() => journal.keepChanges(), KEEP_EVERY_MS);
  postMessage({ show: tab.widget_id });

  const questions = {
    isSaved: () => tab.is_saved(),
    hearSetback: ({ name, setback }) => tab.report_file(name, setback),
    takeFile(file) {
      if (file.name === "numpy.zip") {
        installNumPy(pyodide, file.contents);
        start.numpy = file.contents; // for the second Python
      } else {
        keepCatalogue(file);
      }
      tab.report_file(file.name, "arrived");
    },
  };
  const answer = ({ question, detail }, port) => {
    try {
      port.postMessage({ answer: questions[question](detail) });
    } catch (error) {
      port.postMessage({ failure: String(error.message) });
    }
  };
  const receive = ({ id, text, buffers }) => {
    parent = id;
    try {
      tab.receive(text, buffers);
    } finally {
      parent = null;
      postMessage({ done: id });
    }
  };
  // Each waits its turn at the journal, so every earlier move has been written by then.
  onmessage = ({ data, ports }) => {
    if (data.question) journal.use(() => answer(data, ports[0]));
    else journal.use(() => receive(data));
  };
}

onmessage = ({ data }) =>
  openTable(data).catch((error) => {
    console.error(error);
    // The last line of a Python traceback names the error.
    const lastLine = String(error.message).trim().split("\n").pop();
    postMessage({ failure: lastLine });
  });
