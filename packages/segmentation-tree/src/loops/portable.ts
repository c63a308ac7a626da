// The files of this folder are TypeScript and AssemblyScript at once. The reference runs them as they are, and the other
// backends compiled. So they import only these types, whose twins are in runtime-wasm, and allocate nothing.
// Where a branch would go either way at random, a mask or a count of 0 or 1 stands in.

export type i32 = number;
export type f64 = number;
export type Bytes = Uint8Array;
/** Compiled loops read them as signed. */
export type Words = Uint32Array;
export type Doubles = Float64Array;
