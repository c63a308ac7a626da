// Visits the packs of elements at base + k × stride, for k = first, first + step and so on below end.
// Needs ITEMS, Pack, visitPack.

@group(0) @binding(1) var<storage> values: array<Pack>;

struct Strides {
  base: u32,
  stride: u32,
  first: u32,
  step: u32,
  end: u32,
  // The index of k = 0.
  firstIndex: u32,
}

fn walkStrides(run: Strides) {
  for (var k = run.first; k < run.end; k += ITEMS * run.step) {
    var loaded: array<Pack, ITEMS>;
    for (var item = 0u; item < ITEMS; item++) { // unrolled
      // Past the end it loads the first again, so that no branch stands between the loads.
      let own = k + item * run.step;
      loaded[item] = values[run.base + select(k, own, own < run.end) * run.stride];
    }
    for (var item = 0u; item < ITEMS; item++) { // unrolled
      let own = k + item * run.step;
      if (own < run.end) {
        visitPack(loaded[item], run.firstIndex + own);
      }
    }
  }
}
