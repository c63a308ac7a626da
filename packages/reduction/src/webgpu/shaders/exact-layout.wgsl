// Exact sums are fixed-point numbers wide enough for any element or product, kept in integers, so the order
// of additions cannot matter. Limb i counts units of 256^i. Carries wait until the last dispatch.
// The limbs are: VALUE_LIMBS for Σ a, PRODUCT_LIMBS for Σ a × b (or Σ a²), then four plain counters.
// Needs PRODUCT_LIMBS, VALUE_LIMBS.

const FIRST_PRODUCT_LIMB = VALUE_LIMBS;
const PLUS_INFINITIES = VALUE_LIMBS + PRODUCT_LIMBS;
const MINUS_INFINITIES = PLUS_INFINITIES + 1u;
const NANS = PLUS_INFINITIES + 2u;
const SKIPPED = PLUS_INFINITIES + 3u;
const LIMBS = PLUS_INFINITIES + 4u;
