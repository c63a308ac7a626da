import type { Cut } from '../types.js';

/** Disjoint sets of vertices. */
export class Regions {
  /** A vertex's parent, or for a root the complement (~) of its region's size. */
  readonly #links: Int32Array;

  /** Each vertex starts as a region of `size`. */
  constructor(vertexCount: number, size = 1) {
    this.#links = new Int32Array(vertexCount).fill(~size);
  }

  /**
   * Joins two vertices' regions if the smaller has less than `limit` vertices, and gives its size. They must be
   * different regions, as the ends of a forest's edge are until then.
   */
  join(a: number, b: number, limit = Number.POSITIVE_INFINITY): number {
    const links = this.#links;
    const first = this.#rootOf(a);
    const second = this.#rootOf(b);
    const larger = links[first] <= links[second] ? first : second;
    const smaller = first + second - larger;
    const size = ~links[smaller];
    if (size < limit) {
      links[larger] -= size;
      links[smaller] = larger;
    }
    return size;
  }

  /** Counts further vertices in this one's region. */
  grow(vertex: number, size: number): void {
    this.#links[this.#rootOf(vertex)] -= size;
  }

  toCut(): Cut {
    // A root's label is 1 too high until the end, so that 0 means none yet.
    const labels = new Uint32Array(this.#links.length);
    let count = 0;
    for (let vertex = 0; vertex < labels.length; vertex++) {
      const root = this.#rootOf(vertex);
      labels[root] ||= ++count;
      labels[vertex] = labels[root];
    }
    for (let vertex = 0; vertex < labels.length; vertex++) labels[vertex]--;
    return { labels, count };
  }

  #rootOf(vertex: number): number {
    const links = this.#links;
    let root = vertex;
    for (; links[root] >= 0; root = links[root]) {
      if (links[links[root]] >= 0) links[root] = links[links[root]];
    }
    return root;
  }
}
