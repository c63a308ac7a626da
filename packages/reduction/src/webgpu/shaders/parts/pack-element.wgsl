// Needs Stored, visit, wordsOf.

alias Pack = Stored;

fn visitPack(pack: Pack, number: u32) {
  visit(wordsOf(pack), vec2u(), number);
}
