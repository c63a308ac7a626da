// What passes between a check and the Node.js process that holds its port.
import type { ErrorCode } from '@trefoil/core';
import type { Opened, Outcome } from '../check/runner.js';
import type { Lengths } from '../contract/signature.js';
import type { ShaderCall } from '../webgpu/host.js';

/** A module; or a shader, whose source is left out if the calls bring their own. */
export type HostedPort = ({ url: string } | { source: string | undefined }) & {
  adapter?: number | undefined;
};

export interface Request {
  /** Tells the answer from whatever the port itself may send. */
  id: string;
  port: HostedPort;
  /** With `isLoading`, a module only tells what it declares. */
  call: ShaderCall & { lengths?: Lengths; isLoading?: boolean };
}

export type HostedOutcome = Outcome & Opened;

export interface Answer {
  id: string;
  outcome?: HostedOutcome;
  /** Not the port's fault, or not that of its results: the check cannot go on. */
  error?: { code: ErrorCode; message: string };
}
