// Times a sample's work: on the CPU a whole call, and on WebGPU the recipe alone, with its input already there.
import { BACKENDS, type Backend, type SampleContext } from '@trefoil/core';
import { checkChoice, repeat, timeRuns } from '@trefoil/core/internal';
import { getDevice, timePass } from '@trefoil/runtime-webgpu';
import { type Recipe, runRecipe } from '@trefoil/runtime-webgpu/internal';

const BUDGET_MS = 300;

export type Words = Uint32Array | Float32Array;

interface Work {
  /** By the recipe's names. */
  inputs: Record<string, Words>;
  recipe(device: GPUDevice): Promise<Recipe>;
  /** Gives the recipe's outputs, in their order. */
  call(backend: Backend): Promise<Words[]>;
  /** By default, as many as fit the budget. */
  runs?: number | undefined;
}

/** The outputs are given as their bits. */
export async function measure(
  backend: Backend,
  context: SampleContext,
  work: Work,
): Promise<{ ms: number; outputs: Uint32Array[] }> {
  const { runs } = work;
  const time = async <Outcome extends { ms: number }>(
    run: (times: number) => Promise<Outcome>,
  ): Promise<Outcome> => {
    if (runs === undefined) return timeRuns(run, BUDGET_MS);
    const outcome = await run(runs);
    return { ...outcome, ms: outcome.ms / runs };
  };
  if (checkChoice('backend', backend, BACKENDS) !== 'webgpu') {
    const { ms, result } = await time((times) => repeat(() => work.call(backend), times));
    return { ms, outputs: result.map(({ buffer }) => new Uint32Array(buffer)) };
  }
  const device = context.device ?? (await getDevice());
  return runRecipe({ device }, work.recipe(device), async (session, { outputs: specs, buffers, record }) => {
    for (const [name, array] of Object.entries(work.inputs)) await session.upload(buffers[name], array);
    // A pooled buffer may hold the right answer of an earlier run.
    for (const name of Object.keys(specs))
      session.submit('clear', (encoder) => encoder.clearBuffer(buffers[name]));
    const { ms } = await time((times) =>
      timePass(session, (pass) => {
        for (let run = 0; run < times; run++) record(pass);
      }),
    );
    const outputs: Uint32Array[] = [];
    for (const [name, { size }] of Object.entries(specs))
      outputs.push(new Uint32Array(await session.read(buffers[name], size)));
    return { ms, outputs };
  });
}

export function throughput(count: number, ms: number): string {
  return `${ms.toFixed(4)} ms${ms > 0 ? `, ${(count / ms / 1e3).toFixed(1)} million elements a second` : ''}`;
}
