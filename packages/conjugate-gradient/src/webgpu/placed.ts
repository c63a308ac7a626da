// A system on one device.
import type { Session } from '@trefoil/runtime-webgpu';
import type { Outcome, Round } from '../engine.js';
import type { Host } from '../host.js';
import type { System } from '../system.js';

export interface Placement {
  device: GPUDevice;
  system: System;
  /** For arrays that last as long as it does. */
  host: Host;
  /** For a round's last iterate. Reused, because touching new memory takes longer than a read-back. */
  result: Float64Array;
  /** For an answer from the device. */
  waitMs: number;
  signal: AbortSignal | undefined;
}

export interface Placed {
  run(session: Session, round: Round): Promise<Outcome>;
  /** As an engine's. Without it, or if it gives false, the system is placed anew. */
  reload?(session: Session): Promise<boolean>;
  destroy(): void;
}

export type Place = (placement: Placement) => Promise<Placed>;
