// For Trefoil's own packages. Nothing here carries a compatibility promise.
export { Arena, MAX_PAGES, PAGE_BYTES } from './arena.js';
export { compileUnshared, PIECE_BYTES } from './runtime.js';
export { forEachPiece, hostView, type PieceVisitor, type Stream } from './stream.js';
export { Workspace, withWorkspace } from './workspace.js';
