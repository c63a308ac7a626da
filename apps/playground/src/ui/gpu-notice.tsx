import type { VNode } from 'preact';
import { useContext } from 'preact/hooks';
import { MachineContext } from '../machine.js';

export function GpuNotice(): VNode | null {
  const { adapter, gpuProblem } = useContext(MachineContext);
  if (!adapter) {
    return (
      <p class="notice">
        <strong>WebGPU is not available here</strong> ({gpuProblem}). The samples run on the other backends,
        and shaders on the sanitizer.
      </p>
    );
  }
  if (!adapter.software) return null;
  return (
    <p class="notice">
      <strong>WebGPU is emulated on the CPU here.</strong> Its results hold, but its times say nothing of a
      GPU.
    </p>
  );
}
