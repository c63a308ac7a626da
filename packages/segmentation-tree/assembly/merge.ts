// Turns the segments' choices into the next level. Branches would go either way at random, so masks stand in for most.

const NONE: u32 = 0xffffffff;
/** As in src/levels.ts. */
const CHOOSER_MARK: u32 = 1 << 28;

export function parentAt(address: usize): u32 {
  return load<u32>(address) & (CHOOSER_MARK - 1);
}

function successorOf(choices: usize, segment: u32): u32 {
  return load<u32>(choices + (segment << 3), 4);
}

/** Walks to the root, and points the whole path at it, so that a long chain is walked once. */
function findRoot(choices: usize, start: u32): u32 {
  let root = start;
  while (successorOf(choices, root) !== root) root = successorOf(choices, root);
  for (let own = start; own !== root; ) {
    const next = successorOf(choices, own);
    store<u32>(choices + (own << 3), root, 4);
    own = next;
  }
  return root;
}

/** Writes each segment's parent, and to `chosen` the edges of all but the roots, and one word more. Gives the number of roots. */
export function merge(count: u32, choices: usize, parents: usize, chosen: usize): u32 {
  // A root becomes its own successor, and its number takes the place of its edge.
  let roots: u32 = 0;
  for (let segment: u32 = 0; segment < count; segment++) {
    const own = choices + (segment << 3);
    let successor = load<u32>(own, 4);
    let isRoot: u32 = 1;
    if (successor !== NONE)
      isRoot = <u32>(successorOf(choices, successor) === segment) & <u32>(segment < successor);
    successor ^= (successor ^ segment) & -isRoot;
    store<u32>(chosen + ((segment - roots) << 2), load<u32>(own));
    store<u32>(own, roots);
    store<u32>(own, successor, 4);
    roots += isRoot;
  }

  for (let segment: u32 = 0; segment < count; segment++) {
    // Earlier segments already point at their roots, so nearly every path is this short.
    let root = successorOf(
      choices,
      successorOf(choices, successorOf(choices, successorOf(choices, segment))),
    );
    if (successorOf(choices, root) !== root) root = findRoot(choices, segment);
    store<u32>(choices + (segment << 3), root, 4);
    store<u32>(
      parents + (segment << 2),
      load<u32>(choices + (root << 3)) | (<u32>(root !== segment) * CHOOSER_MARK),
    );
  }
  return roots;
}
