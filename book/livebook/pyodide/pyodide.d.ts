// As much of Pyodide's two modules as browser/worker.js uses. The build fetches the real ones.
export interface Pyodide {
  FS: { writeFile(path: string, content: Uint8Array): void };
  runPython(code: string): unknown;
  pyimport(module: string): Untyped;
  setInterruptBuffer(buffer?: { 0: number }): void;
}

export function loadPyodide(
  options: { createPyodideModule: unknown; indexURL: string },
): Promise<Pyodide>;
export default function createPyodideModule(): unknown;
