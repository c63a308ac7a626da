// Shader modules and compute pipelines. A validator's verdict on a shader comes later, so both carry a promise of it.
import { show } from '@trefoil/core';
import { MissingOverride, positionOf, Shader, sizeOf, WgslError } from '@trefoil/wgsl';
import { compile } from '../compile/index.js';
import type { CompiledShader } from '../compile/kernel.js';
import type { Message } from '../validator/index.js';
import { type Context, DeviceObject, Invalid, named, need, stateOf } from './context.js';
import { BindGroupLayout, checkLimit, type Layout, layoutFor, PipelineLayout } from './layouts.js';

const EXTENSIONS: Readonly<Record<string, string | undefined>> = {
  f16: 'shader-f16',
  subgroups: 'subgroups',
};

function messageOf(code: string, { message, span: { start, end } }: WgslError): Message {
  const { line, column } = positionOf(code, start);
  return { type: 'error', message, lineNum: line, linePos: column, offset: start, length: end - start };
}

const located = ({ lineNum, linePos, message }: Message): string =>
  `line ${lineNum}, column ${linePos}: ${message}`;

function reading<Result>(read: () => Result): Result | WgslError {
  try {
    return read();
  } catch (error) {
    if (error instanceof WgslError) return error;
    throw error;
  }
}

interface Verdict {
  messages: Message[];
  /** Whether a real implementation gave it. */
  isTrusted: boolean;
}

async function verdictOn(context: Context, code: string, shader: Shader | WgslError): Promise<Verdict> {
  const extensions = shader instanceof Shader ? shader.extensions : [];
  const missing = extensions.find((name) => !context.features.has(EXTENSIONS[name] ?? name));
  if (missing) {
    const start = Math.max(0, code.search(/\benable\b/));
    const error = new WgslError(`the extension ${missing} needs a feature that this device was not given`, {
      start,
      end: start + 6,
    });
    return { messages: [messageOf(code, error)], isTrusted: false };
  }
  const messages = await context.host.validate(
    code,
    extensions.map((name) => EXTENSIONS[name] ?? name),
  );
  if (messages) return { messages, isTrusted: true };
  const errors =
    shader instanceof Shader
      ? shader.entryPointNames.map((name) => reading(() => shader.entryPoint(name)))
      : [shader];
  const error = errors.find((own) => own instanceof WgslError && !(own instanceof MissingOverride));
  return { messages: error ? [messageOf(code, error as WgslError)] : [], isTrusted: false };
}

export class ShaderModule extends DeviceObject<{
  code: string;
  shader: Shader | WgslError;
  verdict: Promise<Verdict>;
}> {
  constructor(context: Context, { label, code }: GPUShaderModuleDescriptor) {
    if (typeof code !== 'string') throw new TypeError(`code is ${show(code)}, but must be a string`);
    const shader = reading(() => new Shader(code));
    const verdict = verdictOn(context, code, shader);
    super(context, label, 'createShaderModule', () => ({ code, shader, verdict }));
    context.report(verdict.then((own) => errorsIn(this, own)));
  }

  async getCompilationInfo(): Promise<{ messages: Message[] }> {
    return { messages: (await this.state?.verdict)?.messages ?? [] };
  }
}

function errorsIn(module: ShaderModule, { messages }: Verdict): string | undefined {
  const errors = messages.filter(({ type }) => type === 'error');
  return errors.length > 0
    ? `${named('the shader', module)} is invalid: ${errors.map(located).join('\n')}`
    : undefined;
}

export interface Pipeline {
  kernel: CompiledShader;
  layout: Layout;
}

function build(
  context: Context,
  shader: Shader,
  { layout: given, compute }: GPUComputePipelineDescriptor,
): Pipeline {
  const { entryPoint, constants = {} } = compute;
  const names = shader.entryPointNames.filter((name) => name === (entryPoint ?? name));
  need(
    names.length === 1,
    entryPoint
      ? `the shader has no compute entry point ${show(entryPoint)}`
      : `the shader has ${names.length} compute entry points, and none is named`,
  );
  for (const [key, value] of Object.entries(constants)) {
    if (!Number.isFinite(Number(value)))
      throw new TypeError(`the constant ${key} is ${show(value)}, but must be a finite number`);
    need(shader.overrideKeys.includes(key), `the shader has no override ${show(key)}`);
  }
  const entry = new Shader(shader, constants).entryPoint(names[0]);
  const [x, y, z] = entry.workgroupSize;
  need(Math.min(x, y, z) > 0, `the workgroup size is ${x} × ${y} × ${z}`);
  for (const [axis, size] of Object.entries({ X: x, Y: y, Z: z }))
    checkLimit(context, `maxComputeWorkgroupSize${axis as 'X'}`, size, 'the workgroup size');
  checkLimit(
    context,
    'maxComputeInvocationsPerWorkgroup',
    x * y * z,
    'the number of invocations in a workgroup',
  );
  const sizes = [...entry.variables].flatMap(({ space, type }) =>
    space === 'workgroup' ? Math.ceil(sizeOf(type) / 16) * 16 : [],
  );
  need(
    sizes.every((size) => size > 0),
    'an array in workgroup memory has no elements',
  );
  checkLimit(
    context,
    'maxComputeWorkgroupStorageSize',
    sizes.reduce((a, b) => a + b, 0),
    'the size of the workgroup memory',
  );
  const layout = layoutFor(
    context,
    entry,
    given === 'auto' ? undefined : stateOf(context, 'the layout', given, PipelineLayout),
  );
  return { layout, kernel: compile(shader.source, entry, context.host) };
}

export class ComputePipeline extends DeviceObject<Pipeline | undefined> {
  /** Why it is invalid, if it is. This rejects if the shader is valid, but beyond the sanitizer. */
  readonly problem: Promise<string | undefined>;
  readonly moduleLabel: string;

  constructor(context: Context, descriptor: GPUComputePipelineDescriptor) {
    const module = descriptor.compute.module as unknown as ShaderModule;
    let built: Pipeline | Error;
    try {
      const { shader } = stateOf(context, 'the module', module, ShaderModule);
      built = shader instanceof Shader ? build(context, shader, descriptor) : shader;
    } catch (error) {
      if (error instanceof EvalError)
        throw context.unsupported("a content security policy that lacks 'unsafe-eval'");
      if (!(error instanceof Invalid || error instanceof WgslError)) throw error;
      built = error;
    }
    super(context, descriptor.label, 'createComputePipeline', () =>
      built instanceof Error ? undefined : built,
    );
    this.moduleLabel = module.label;
    const { code, verdict } = module.state as NonNullable<ShaderModule['state']>;
    this.problem = verdict.then((own) => {
      const reason = built instanceof WgslError ? located(messageOf(code, built)) : (built as Error).message;
      const errors = errorsIn(module, own);
      if (!errors && own.isTrusted && built instanceof WgslError && !(built instanceof MissingOverride))
        throw context.unsupported(`this valid shader: ${reason}`);
      return (errors ?? reason) && `${named('the pipeline', this)} cannot be made: ${errors ?? reason}`;
    });
  }

  getBindGroupLayout(index: number): BindGroupLayout {
    return new BindGroupLayout(this.context, '', 'getBindGroupLayout', () => {
      need(this.state, `${named('the pipeline', this)} is invalid, from an earlier error`);
      checkLimit(this.context, 'maxBindGroups', index + 1, 'the number of bind groups');
      return this.state.layout.groups[index] ?? { slots: [], key: '', isAutomatic: true };
    });
  }
}
