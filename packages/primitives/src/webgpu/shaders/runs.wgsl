// The runs of scan-tile.wgsl, for a job that has valueAt(index) and emit(index, before, own).
// Imports scan-tile.
// Needs combine, emit, IDENTITY, RUN, Value, valueAt.

// Places past the end load the last value, so that no branch stands between the loads.
fn loadRun(first: u32, end: u32) -> Run {
  var run: Run;
  for (var i = 0u; i < RUN; i++) { // unrolled
    run[i] = select(IDENTITY, valueAt(min(first + i, end - 1u)), first + i < end);
  }
  return run;
}

fn emitRun(first: u32, end: u32, earlier: Value, run: Run) {
  var before = earlier;
  for (var i = 0u; i < RUN; i++) { // unrolled
    if (first + i < end) {
      emit(first + i, before, run[i]);
    }
    before = combine(before, run[i]);
  }
}
