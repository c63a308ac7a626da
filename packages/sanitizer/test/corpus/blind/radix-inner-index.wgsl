// The digit is cut one bit too wide, so it indexes past one workgroup's counters while staying inside the buffer.
// {"kind":"out-of-bounds","groups":[2,1,1],"bindings":[{"u32":128,"fill":[3,77,250,511,129,64,300,18,201]},{"u32":51,"fill":"zero"},{"u32":128,"fill":"zero"}]}
struct Block { counts: array<atomic<u32>, 16>, size: u32 }
override shift = 4u;
@group(0) @binding(0) var<storage> keys: array<u32>;
@group(0) @binding(1) var<storage, read_write> blocks: array<Block>;
@group(0) @binding(2) var<storage, read_write> ranks: array<u32>;
var<workgroup> digits: array<u32, 64>;

@compute @workgroup_size(64)
fn main(@builtin(workgroup_id) w: vec3u, @builtin(local_invocation_index) t: u32) {
  let block = &blocks[w.x];
  let i = w.x * 64u + t;
  let digit = extractBits(keys[i], shift, 5u); // faulty
  let digit = extractBits(keys[i], shift, 4u); // clean
  digits[t] = digit;
  atomicAdd(&(*block).counts[digit], 1u);
  if (t == 0u) { (*block).size = 64u; }
  workgroupBarrier();
  var rank = 0u;
  for (var j = 0u; j < t; j++) { rank += u32(digits[j] == digit); }
  ranks[i] = rank;
}
