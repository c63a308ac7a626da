let dawn: Promise<GPU> | undefined;

/** Dawn's null backend checks shaders, and needs no driver. */
export function findGpu(): () => Promise<GPU | undefined> {
  return () => {
    dawn ??= import('webgpu').then(({ create }) => create(['backend=null']));
    return dawn;
  };
}
