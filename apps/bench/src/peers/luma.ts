// luma.gl's compiled command graphs, on a device with every feature and limit, so that it uses subgroups.
import { Buffer, type Device } from '@luma.gl/core';
import * as core from '@luma.gl/gpgpu/gpu-core';
import { webgpuAdapter } from '@luma.gl/webgpu';
import { type Contender, sorts, type Way } from './contender.js';
import { BUCKETS } from './jobs.js';

type Format = 'float32' | 'uint32';

/** What a way declares its graph with. */
interface Builder {
  /** A view of the data, or of that many new elements. */
  view<Own extends Format>(
    format: Own,
    content: Float32Array | Uint32Array | Int32Array | number,
  ): core.GraphDataView<Own>;
  add(operation: { addToGraph(graph: core.GPUCommandGraph): void }): void;
  read(view: core.GraphDataView<Format>): Promise<Float32Array | Uint32Array>;
}

function wayOf(device: Device, build: (builder: Builder) => Way['read']): Way {
  const graph = new core.GPUCommandGraph(device);
  const buffers = new Map<unknown, Buffer>();
  const read = build({
    view(format, content) {
      const [id, usage] = [`buffer-${buffers.size}`, Buffer.STORAGE | Buffer.COPY_SRC | Buffer.COPY_DST];
      const [length, data] = typeof content === 'number' ? [content] : [content.length, content];
      const buffer = device.createBuffer({ id, usage, byteLength: 4 * length, data });
      const view = graph.createDataView(graph.importBuffer({ id, usage, byteLength: 4 * length }, buffer), {
        format,
        length,
      });
      buffers.set(view, buffer);
      return view;
    },
    add: (operation) => operation.addToGraph(graph),
    async read(view) {
      const { buffer, byteOffset } = await (buffers.get(view) as Buffer).readAsync();
      return new (view.format === 'float32' ? Float32Array : Uint32Array)(
        buffer as ArrayBuffer,
        byteOffset,
        view.length,
      );
    },
  });
  const compiled = graph.compile();
  return {
    run: () => void compiled.encode(device.commandEncoder, { parameters: undefined }),
    flush: () => device.submit(),
    read,
    destroy() {
      compiled.destroy();
      for (const buffer of buffers.values()) buffer.destroy();
    },
  };
}

export async function open(): Promise<Contender> {
  const device = await webgpuAdapter.create({
    featureLevel: 'max',
    powerPreference: 'high-performance',
    debug: false,
  });
  const way = (build: Parameters<typeof wayOf>[1]) => (): Way => wayOf(device, build);
  const sorting = (keys: Uint32Array, keyBits: number, wanted: 'outputKeys' | 'outputValues'): (() => Way) =>
    way(({ view, add, read }) => {
      const views = {
        keys: view('uint32', keys),
        values: view(
          'uint32',
          keys.map((_, index) => index),
        ),
        outputKeys: view('uint32', keys.length),
        outputValues: view('uint32', keys.length),
      };
      add(new core.GPUSort({ ...views, keyBits }));
      return () => read(views[wanted]);
    });
  const reducing = (operation: 'sum' | 'max', values: Float32Array, divisor = 1): (() => Way) =>
    way(({ view, add, read }) => {
      const output = view('float32', 1);
      add(new core.GPUReduction({ input: view('float32', values), output, operation }));
      return async () => [(await read(output))[0] / divisor];
    });
  const binning = (format: Format, values: Float32Array | Uint32Array, top: number): (() => Way) =>
    way(({ view, add, read }) => {
      const output = view('uint32', BUCKETS);
      add(new core.GPUHistogram({ input: view(format, values), output, domain: [0, top] }));
      return () => read(output);
    });

  const offers: Contender['offers'] = {
    sum: ({ values }) => ({ GPUReduction: reducing('sum', values) }),
    max: ({ values }) => ({ GPUReduction: reducing('max', values) }),
    mean: ({ values }) => ({ 'GPUReduction, divided on the host': reducing('sum', values, values.length) }),
    argmax: 'its reductions give no index',
    variance: 'it has no such reduction',
    dot: 'its dot works on each short row alone',
    filter: ({ values }) => ({
      // It has no test of its own for a threshold, so that work is not counted against it.
      'GPUCompaction, flags ready made': way(({ view, add, read }) => {
        const flags = view(
          'uint32',
          values.map((value) => Number(value > 0)),
        );
        const [output, count] = [view('uint32', values.length), view('uint32', 1)];
        add(new core.GPUCompaction({ input: view('uint32', values), flags, output, count }));
        return async () => (await read(output)).subarray(0, (await read(count))[0]);
      }),
    }),
    histogram: ({ values }) => ({ GPUHistogram: binning('float32', values, 1) }),
    bucketCounts: ({ keys }) => ({
      GPUHistogram: binning('uint32', keys, BUCKETS),
      GPUGroupAggregation: way(({ view, add, read }) => {
        const output = view('uint32', BUCKETS);
        add(new core.GPUGroupAggregation({ keys: view('uint32', keys), output }));
        return () => read(output);
      }),
    }),
    bucketMax: ({ keys, values }) => ({
      GPUGroupAggregation: way(({ view, add, read }) => {
        const views = {
          keys: view('uint32', keys),
          values: view('float32', values),
          output: view('float32', BUCKETS),
        };
        add(new core.GPUGroupAggregation({ ...views, operation: 'max' }));
        return () => read(views.output);
      }),
    }),
    bucketize: ({ keys }) => ({ 'GPUSort on 8 bits': sorting(keys, Math.log2(BUCKETS), 'outputValues') }),
    // It sorts only pairs.
    ...sorts((keys, isPairs) => ({ GPUSort: sorting(keys, 32, isPairs ? 'outputValues' : 'outputKeys') })),
    blur: ({ values, side, taps }) => ({
      'GPUConvolution on each axis': way(({ view, add, read }) => {
        const [input, rows, output] = [values, values.length, values.length].map((content) =>
          view('float32', content),
        );
        const common = {
          width: side,
          height: side,
          kernel: view('float32', taps),
          kernelWidth: 1,
          kernelHeight: 1,
        };
        add(
          new core.GPUConvolution({ ...common, id: 'rows', input, output: rows, kernelWidth: taps.length }),
        );
        add(
          new core.GPUConvolution({
            ...common,
            id: 'columns',
            input: rows,
            output,
            kernelHeight: taps.length,
          }),
        );
        return () => read(output);
      }),
    }),
    cg: 'it has no sparse product or solver',
  };
  return { device: device.handle as GPUDevice, offers };
}
