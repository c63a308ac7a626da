// A radix select finds the element of a given rank without sorting. Each pass counts the next byte of the elements
// that start as the answer does, and so learns one more byte of it. Several ranks are searched for at once.

struct Search {
  // The bytes of the answer's order that are known, and zeros.
  prefix: vec2u,
  // Among the elements with that prefix.
  rank: u32,
}

const BINS = 256u;
