// For Trefoil's own packages. Nothing here carries a compatibility promise.
export { ALIGNMENT, Arena, FIRST_ADDRESS, MAX_PAGES, PAGE_BYTES } from './arena.js';
export { type ArrayClass, FixedMemory, type FixedModule, loadFixed } from './fixed-memory.js';
export { compile, PIECE_BYTES } from './runtime.js';
export { copyOut, hostView, type Source, Stream, type Visitor } from './stream.js';
export { workerCount } from './threads/pool.js';
export { loadModule, type Module, type Team } from './threads/team.js';
export { Workspace, withWorkspace } from './workspace.js';
