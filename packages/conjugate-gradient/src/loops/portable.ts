// The files of this folder are TypeScript and AssemblyScript at once: the host's loops over whole matrices and vectors,
// which run as they are for the reference and are compiled to WASM for the other backends, with the same results.
// So they import only these types (runtime-wasm has their twins), allocate nothing, and take a matrix as its arrays.
// One that begins with `first` and `last` works on that range of rows or elements, so that threads can share it.

export type i32 = number;
export type f32 = number;
export type f64 = number;
/** Each is below 2^31, but for a column that is being checked. */
export type Words = Uint32Array;
export type Floats = Float32Array;
export type Doubles = Float64Array;
