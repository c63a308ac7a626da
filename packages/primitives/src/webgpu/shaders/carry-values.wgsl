// A value of one or two words moves with its key.
// Needs Payload.

@group(0) @binding(4) var<storage, read_write> sortedValues: array<Payload>;
@group(0) @binding(6) var<storage> values: array<Payload>;

fn carryValue(source: u32, destination: u32) {
  sortedValues[destination] = values[source];
}
