// Turns the segments' choices into the next level.

const NONE: u32 = 0xffffffff;

function successorOf(choices: usize, segment: u32): u32 {
  return load<u32>(choices + (segment << 3), 4);
}

/** Writes each segment's parent, and to `chosen` the edges of all but the roots, and one word more. Gives the number of roots. */
export function merge(count: u32, choices: usize, parents: usize, chosen: usize): u32 {
  let roots: u32 = 0;
  for (let segment: u32 = 0; segment < count; segment++) {
    const successor = successorOf(choices, segment);
    const isAlone = successor === NONE;
    const isMutual = successorOf(choices, select(segment, successor, isAlone)) === segment;
    const isRoot = <u32>isAlone | (<u32>isMutual & <u32>(segment < successor));
    store<u32>(parents + (segment << 2), select(roots, NONE, isRoot));
    store<u32>(chosen + ((segment - roots) << 2), load<u32>(choices + (segment << 3)));
    roots += isRoot;
  }

  // A path is walked twice and then numbered, so a long chain costs no more than short ones.
  for (let segment: u32 = 0; segment < count; segment++) {
    let numbered = segment;
    while (load<u32>(parents + (numbered << 2)) === NONE) numbered = successorOf(choices, numbered);
    const parent = load<u32>(parents + (numbered << 2));
    for (let own = segment; own !== numbered; own = successorOf(choices, own))
      store<u32>(parents + (own << 2), parent);
  }
  return roots;
}
