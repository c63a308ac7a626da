// The only pass: all that moves is the key's index.
// Imports digits, scatter.

fn carry(source: u32, destination: u32) {
  sortedIndices[destination] = parameters.firstIndex + source;
}
