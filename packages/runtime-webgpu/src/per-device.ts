/** State that is made on first use for each device, and collected with it. */
export function perDevice<State>(create: (device: GPUDevice) => State): (device: GPUDevice) => State {
  const states = new WeakMap<GPUDevice, State>();
  return (device) => {
    if (!states.has(device)) states.set(device, create(device));
    return states.get(device) as State;
  };
}
