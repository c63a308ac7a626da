// WebGPU's classes of error. A page's own are used where it has them, so that `instanceof` holds there.

type MessageClass = new (message: string) => { readonly message: string };

function hostOr<Class>(name: string, own: Class): Class {
  const isPage = 'document' in globalThis || 'WorkerGlobalScope' in globalThis;
  return (isPage && (Reflect.get(globalThis, name) as Class)) || own;
}

class OwnError {
  readonly message: string;

  constructor(message: string) {
    this.message = message;
  }
}

export const GPUError: MessageClass = hostOr('GPUError', OwnError);
export const GPUValidationError: MessageClass = hostOr(
  'GPUValidationError',
  class GPUValidationError extends OwnError {},
);
export const GPUOutOfMemoryError: MessageClass = hostOr(
  'GPUOutOfMemoryError',
  class GPUOutOfMemoryError extends OwnError {},
);
export const GPUInternalError: MessageClass = hostOr(
  'GPUInternalError',
  class GPUInternalError extends OwnError {},
);

export const GPUPipelineError: new (message: string, init: { reason: 'validation' | 'internal' }) => Error =
  hostOr(
    'GPUPipelineError',
    class GPUPipelineError extends DOMException {
      readonly reason: string;

      constructor(message: string, { reason }: { reason: string }) {
        super(message, 'GPUPipelineError');
        this.reason = reason;
      }
    },
  );

export const GPUUncapturedErrorEvent: new (
  type: string,
  init: { error: object; cancelable?: boolean },
) => object = hostOr(
  'GPUUncapturedErrorEvent',
  class GPUUncapturedErrorEvent extends Event {
    readonly error: object;

    constructor(type: string, init: { error: object; cancelable?: boolean }) {
      super(type, init);
      this.error = init.error;
    }
  },
);

export function operationError(message: string): Error {
  return new DOMException(message, 'OperationError');
}
