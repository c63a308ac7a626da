// An element's merit is highest for the one that wins its bucket: NaN, or else the largest or the smallest.
// A skipped NaN has none.

const BEST = vec2(0xffffffffu);
const FLIP = select(BEST, vec2u(), WANTS_LARGEST);

fn meritOf(element: Element) -> vec2u {
  return select(toWords(orderOf(element)) ^ FLIP, select(BEST, vec2u(), SKIPS_NAN), isNaN(element));
}

fn elementWithMerit(merit: vec2u) -> Element {
  return elementOf(fromWords(merit ^ FLIP));
}
