// An element's place in a sort, as a 64-bit number: all NaN are equal, and above everything else unless it descends.
// A 32-bit element has only the high word.
// Needs Element, IS_DESCENDING, isNaN, orderOf, toWords.

fn sortOrderOf(element: Element) -> vec2u {
  let order = select(orderOf(element), ~Element(), isNaN(element));
  return toWords(select(order, ~order, IS_DESCENDING));
}
