export { type AdapterDescription, adapterName, describeAdapters, getGpu, isSoftware } from './adapters.js';
export { type DeviceRequest, getDevice, requestDevice } from './device.js';
export type { BufferSlice, EncoderOrPass } from './encoding.js';
export { captureGraph, type Graph } from './graph.js';
export type { Plan } from './plan.js';
export { type ReadPart, Session, type UploadRange } from './session.js';
export { type PassTime, timePass } from './timing.js';
export { BufferUsage, TextureUsage } from './usage.js';
