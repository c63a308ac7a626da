// Needs Element.

alias Output = u32;

fn outputOf(element: Element, index: u32) -> Output {
  return index;
}
