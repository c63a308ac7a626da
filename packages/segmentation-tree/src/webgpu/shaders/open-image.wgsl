// An image's first choices need no list and no atomics: each pixel looks at its neighbours, in ascending order.
// Imports common, grid, image, u64.
// Needs DIRECTIONS, NEIGHBOURS, WORKGROUP_SIZE.

@group(0) @binding(1) var<storage, read_write> choices: array<vec2u>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(local_invocation_index) rank: u32, grid: Grid) {
  for (var pixel = firstOf(grid, rank); pixel < parameters.vertexCount; pixel += strideOf(grid)) {
    var lightest = vec2u(NONE);
    var choice = vec2u(NONE);
    for (var way = 0u; way < NEIGHBOURS; way++) { // unrolled
      let isLater = way >= DIRECTIONS;
      let direction = select(DIRECTIONS - 1u - way % DIRECTIONS, way % DIRECTIONS, isLater);
      let reach = 1u + direction * PLACES_PER_DIRECTION;
      let neighbour = neighbourAt(pixel, select(4u - reach, 4u + reach, isLater));
      let weight = distanceOf(pixel, neighbour);
      if (neighbour != pixel && less64(weight, lightest)) {
        lightest = weight;
        choice = vec2u(neighbour, min(pixel, neighbour) * DIRECTIONS + direction);
      }
    }
    choices[pixel] = choice;
  }
}
