// The second Python, which does long work. Its first message says how to start; the rest are jobs.
//
// It is started from files that the page already has, so it needs no connection.

async function startSecondPython(start) {
  const { startPython, installNumPy } = await import(start.files["python.js"]);
  const pyodide = await startPython(start);
  installNumPy(pyodide, start.numpy);
  return pyodide.pyimport("bjwidgets.site.second_python");
}

onmessage = ({ data: start }) => {
  const python = startSecondPython(start);
  onmessage = async ({ data: job }) => {
    try {
      const module = await python;
      postMessage({ result: module.answer(job) });
    } catch (error) {
      postMessage({ failure: error.message });
    }
  };
};
