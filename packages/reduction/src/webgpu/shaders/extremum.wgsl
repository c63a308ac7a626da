// The first NaN, unless those are skipped, or else the first largest or smallest element.
// Imports u64.
// Needs IS_FLOAT, IS_WIDE, isNaN, orderOf, Share, SKIPS_NAN, walk.

override WANTS_LARGEST: bool;
override WANTS_INDEX: bool;

// xy: an element; z: its index. With no candidate, the element reads as NaN.
alias Value = vec3u;
const NONE = 0xffffffffu;
const IDENTITY = Value(NONE);

// The higher key wins. A float's key is 0 only if it is a skipped NaN. 32-bit types use y alone.
fn keyOf(element: vec2u) -> vec2u {
  let used = vec2u(select(0u, NONE, IS_WIDE), NONE);
  let key = orderOf(element) ^ select(used, vec2u(), WANTS_LARGEST);
  return select(key, select(used, vec2u(), SKIPS_NAN), isNaN(element));
}

fn combine(a: Value, b: Value) -> Value {
  let aKey = select(keyOf(a.xy), vec2u(), a.z == NONE);
  let bKey = select(keyOf(b.xy), vec2u(), b.z == NONE);
  return select(a, b, less64(aKey, bKey) | (all(aKey == bKey) & (b.z < a.z)));
}

var<private> best: Value;
var<private> bestKey: vec2u;

// Indices ascend, so a tie keeps the first. An integer's key can be 0, so its first element always wins.
fn visit(a: vec2u, b: vec2u, index: u32) {
  let key = keyOf(a);
  let wins = less64(bestKey, key) | (!IS_FLOAT & (best.z == NONE));
  best = select(best, Value(a, index), wins);
  bestKey = select(bestKey, key, wins);
}

fn reduceShare(share: Share) -> Value {
  best = IDENTITY;
  bestKey = vec2u();
  walk(share);
  return best;
}

// An index counts from `start`.
fn resultOf(total: Value, start: u32) -> vec4u {
  return select(total.xyxy, vec4(select(total.z - start, NONE, total.z == NONE)), WANTS_INDEX);
}
