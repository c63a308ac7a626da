export {
  type CaseExtras,
  type CaseFile,
  readCase,
  readCaseFile,
  readInput,
  readOutput,
  writeCase,
} from './case-folder.js';
export { cudaPort } from './cuda-port.js';
export { isolatedShaderPort, modulePort } from './hosted-ports.js';
export { loadModule } from './load-module.js';
export { programPort } from './program-port.js';
export { type PythonOptions, pythonPort } from './python-port.js';
