// First dispatch of an exact reduction: adds a chunk to the limbs in `totals`. Its time does not depend on
// the data. An element adds under 2^16 to a limb, and the host gives no copy of a limb 2^15 elements.
// Imports exact-layout, u64, walk.
// Needs COPIES, IS_PAIRED, IS_WIDE, isFinite, isNaN, isNegative, positionOf, PRODUCT_LIMBS, significandOf.
// Needs SKIPS_NAN, VALUE_LIMBS, WORKGROUP_SIZE.

// A 64-bit total for each limb, as low and high words.
@group(0) @binding(5) var<storage, read_write> totals: array<atomic<u32>, 2u * LIMBS>;

// Neighbouring invocations use different copies, which lie in different banks.
var<workgroup> limbs: array<atomic<i32>, LIMBS * COPIES>;
var<private> ownCopy: u32;

fn addToLimb(limb: u32, amount: i32) {
  atomicAdd(&limbs[limb * COPIES + ownCopy], amount);
}

// Adds sign × word × 256^limb.
fn addWord(limb: u32, word: u32, sign: i32) {
  addToLimb(limb, sign * i32(word & 0xffffu));
  addToLimb(limb + 2u, sign * i32(word >> 16u));
}

fn addValue(a: vec2u) {
  let position = positionOf(a);
  let sign = select(1, -1, isNegative(a));
  let aligned = shiftLeft64(significandOf(a), position % 8u);
  addWord(position / 8u, aligned.x, sign);
  if (IS_WIDE) {
    addWord(position / 8u + 4u, aligned.y, sign);
  }
}

fn addProduct(a: vec2u, b: vec2u) {
  let position = positionOf(a) + positionOf(b);
  let limb = FIRST_PRODUCT_LIMB + position / 8u;
  let sign = select(1, -1, isNegative(a) != isNegative(b));
  let x = shiftLeft64(significandOf(a), position % 8u);
  let y = significandOf(b);

  let product = select(vec4u(multiplyWide(x.x, y.x), 0u, 0u), multiplyWide64(x, y), IS_WIDE);
  addWord(limb, product.x, sign);
  addWord(limb + 4u, product.y, sign);
  if (IS_WIDE) {
    addWord(limb + 8u, product.z, sign);
    addWord(limb + 12u, product.w, sign);
  }
}

// The counter for a term that is not finite: a, or a × b if IS_PAIRED.
fn counterOf(a: vec2u, b: vec2u) -> u32 {
  if (isNaN(a) | isNaN(b)) {
    return select(NANS, SKIPPED, SKIPS_NAN);
  }
  if (all(significandOf(a) == vec2u()) | all(significandOf(b) == vec2u())) {
    return NANS;
  }
  return select(PLUS_INFINITIES, MINUS_INFINITIES, isNegative(a) != (IS_PAIRED & isNegative(b)));
}

fn visit(a: vec2u, paired: vec2u, index: u32) {
  let b = select(a, paired, IS_PAIRED);
  if (isFinite(a) & isFinite(b)) {
    if (VALUE_LIMBS > 0u) {
      addValue(a);
    }
    if (PRODUCT_LIMBS > 0u) {
      addProduct(a, b);
    }
  } else {
    addToLimb(counterOf(a, b), 1);
  }
}

// Each addition carries its own wrap into the high word, so the two words need no common lock.
fn addToTotal(limb: u32, amount: vec2u) {
  let before = atomicAdd(&totals[2u * limb], amount.x);
  atomicAdd(&totals[2u * limb + 1u], add64(vec2u(before, 0u), amount).y);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(
  @builtin(local_invocation_index) rank: u32,
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
) {
  ownCopy = rank % COPIES;
  walk(Share(group.x, groups.x, rank));
  workgroupBarrier();

  // Each limb's copies are read from a different start, again for the banks.
  for (var limb = rank; limb < LIMBS; limb += WORKGROUP_SIZE) {
    var total = vec2u();
    for (var copy = 0u; copy < COPIES; copy++) {
      total = add64(total, signExtend64(atomicLoad(&limbs[limb * COPIES + (copy + rank) % COPIES])));
    }
    if (any(total != vec2u())) {
      addToTotal(limb, total);
    }
  }
}
