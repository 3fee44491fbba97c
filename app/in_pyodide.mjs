// Runs a Python script in Pyodide, with the project's folder as its working folder: node in_pyodide.mjs SCRIPT ARG...

import { loadPyodide } from "pyodide";

// Bytecode is smaller without the columns for tracebacks.
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/project", ".");
pyodide.FS.chdir("/project");
pyodide.pyimport("sys").argv = pyodide.toPy(process.argv.slice(2));
pyodide.runPython("import runpy, sys; runpy.run_path(sys.argv[0], run_name='__main__')");
