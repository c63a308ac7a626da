// A port that finds no CUDA to run on is neither right nor wrong. Only what it prints can tell.
import { TrefoilError } from '@trefoil/core';

/** In the words of the CUDA runtime and driver, of the system's loader, and of PyTorch, Triton and Numba. CuPy quotes CUDA. */
const SIGNS = [
  /CUDA driver version is insufficient|CUDA driver is a stub library|no CUDA-capable device is detected/,
  /unsupported display driver \/ cuda driver combination/,
  /cudaError(InsufficientDriver|NoDevice|StubLibrary|SystemDriverMismatch)\b/,
  /CUDA_ERROR_(NO_DEVICE|STUB_LIBRARY|SYSTEM_DRIVER_MISMATCH)\b/,
  /libcuda\.so[.\d]*:? cannot (open shared object file|found)/,
  /Found no NVIDIA driver|No CUDA GPUs are available|NVIDIA driver on your system is too old/,
  /Torch not compiled with CUDA enabled/,
  /\b0 active drivers\b/,
  /CUDA driver library cannot be found/,
];

/** Gives a function to call after each run of a port. It throws if the run gave no output for want of CUDA. */
export function watchForMissingCuda(): (printed: string | undefined, hasAnswered: boolean) => void {
  let doesWithout = false;
  return (printed, hasAnswered) => {
    const line = printed?.split('\n').findLast((own) => SIGNS.some((sign) => sign.test(own)));
    if (line === undefined) return;
    // One that has said so and still answered has another way to run, so its failures are its own.
    doesWithout ||= hasAnswered;
    if (doesWithout) return;
    const message = `the port found no CUDA driver or device to run on, so it was not judged: ${line.trim()}`;
    throw new TrefoilError('backend-unavailable', message);
  };
}
