// Needs Element.

alias Output = Element;

fn outputOf(element: Element, index: u32) -> Output {
  return element;
}
