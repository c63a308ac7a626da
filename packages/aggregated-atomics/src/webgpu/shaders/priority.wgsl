// An element's priority is highest for the one that wins its bucket: NaN, or else the largest or the smallest.
// A skipped NaN has none.
// Needs Element, elementOf, fromWords, isNaN, orderOf, SKIPS_NAN, toWords, WANTS_LARGEST.

const BEST = vec2(0xffffffffu);
const FLIP = select(BEST, vec2u(), WANTS_LARGEST);

fn priorityOf(element: Element) -> vec2u {
  return select(toWords(orderOf(element)) ^ FLIP, select(BEST, vec2u(), SKIPS_NAN), isNaN(element));
}

fn elementWithPriority(priority: vec2u) -> Element {
  return elementOf(fromWords(priority ^ FLIP));
}
