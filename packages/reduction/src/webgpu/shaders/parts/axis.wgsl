// Reduces the middle axis of [outer, length, inner]. A team of invocations takes one output, or one part of it, and
// they take turns along the axis. Neighbouring invocations read neighbouring elements, whichever axis it is.
// Imports grid, lanes, results.
// Needs combine, IDENTITY, reduceStrides, Strides, Value, WORKGROUP_SIZE.

struct Parameters {
  length: u32,
  inner: u32,
  // The window of outputs.
  firstOutput: u32,
  outputCount: u32,
  // The chunk of the input that is bound, if it is not the whole.
  chunkStart: u32,
  chunkLength: u32,
  // A team has 2^memberBits invocations, which are 2^apartBits ranks apart.
  memberBits: u32,
  apartBits: u32,
  // Whether it writes results. If not it writes partial ones, or adds to those of earlier chunks.
  isLast: u32,
  isLaterChunk: u32,
  ddof: u32,
}

@group(0) @binding(0) var<uniform> parameters: Parameters;
// A row for each part.
@group(0) @binding(3) var<storage, read_write> partials: array<Value>;

// How many of the elements from `base` on lie below `place`.
fn countBelow(base: u32, place: u32) -> u32 {
  return select(0u, min((place - base - 1u) / parameters.inner + 1u, parameters.length), place > base);
}

fn stridesOf(output: u32, first: u32, step: u32) -> Strides {
  var base = output * parameters.length;
  if (parameters.inner > 1u) {
    base = output + output / parameters.inner * (parameters.length - 1u) * parameters.inner;
  }
  if (parameters.chunkLength == 0u) {
    return Strides(base, parameters.inner, first, step, parameters.length, 0u);
  }
  let skipped = countBelow(base, parameters.chunkStart);
  let end = countBelow(base, parameters.chunkStart + parameters.chunkLength) - skipped;
  return Strides(base + skipped * parameters.inner - parameters.chunkStart, parameters.inner, first, step, end, skipped);
}

fn store(place: u32, slot: u32, total: Value) {
  if (parameters.isLast == 1u) {
    storeResult(place, total, 0u);
  } else if (parameters.isLaterChunk == 1u) {
    partials[slot] = combine(partials[slot], total);
  } else {
    partials[slot] = total;
  }
}

// The grid's x strides over the outputs, and its y is the part.
@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(local_invocation_index) rank: u32, grid: Grid) {
  let members = 1u << parameters.memberBits;
  let apart = 1u << parameters.apartBits;
  let member = (rank >> parameters.apartBits) & (members - 1u);
  let team = ((rank >> parameters.memberBits) & ~(apart - 1u)) | (rank & (apart - 1u));
  let teams = WORKGROUP_SIZE >> parameters.memberBits;

  for (var first = grid.group.x * teams; first < parameters.outputCount; first += grid.groups.x * teams) {
    let place = first + team;
    var own = IDENTITY;
    if (place < parameters.outputCount) {
      own = reduceStrides(stridesOf(parameters.firstOutput + place, grid.group.y * members + member, grid.groups.y * members));
    }
    let total = combineTeam(rank, member, members, apart, own);
    if (member == 0u && place < parameters.outputCount) {
      store(place, grid.group.y * parameters.outputCount + place, total);
    }
  }
}
