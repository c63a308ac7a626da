// Fault: the look-back word keeps its status in the top two bits, so the carry between tiles has only 30.
const TILE = 4096,
  READY = 0x80000000,
  PAYLOAD = 0x3fffffff;
export default ({ values }) => {
  const sums = new Uint32Array(values.length),
    state = new Uint32Array(Math.ceil(values.length / TILE));
  for (let tile = 0; tile < state.length; tile++) {
    let running = tile ? state[tile - 1] & PAYLOAD : 0;
    for (let i = tile * TILE; i < Math.min(values.length, (tile + 1) * TILE); i++) {
      sums[i] = running;
      running = (running + values[i]) >>> 0;
    }
    state[tile] = READY | (running & PAYLOAD);
  }
  return { sums };
};
