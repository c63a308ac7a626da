// Imports scatter.

fn loadValues(tile: u32, rank: u32) -> Words {
  return Words();
}

fn carryValues(tile: u32, rank: u32, own: ptr<function, Words>) {}
