// Prints, in bytes a pixel, how far an image and its tree, with the forest, raise a fresh process's peak memory.
import { type Backend, type Connectivity, segmentImage } from '@trefoil/segmentation-tree';
import { photo } from './images.js';

const [backend, connectivity] = process.argv.slice(2);
const options = { backend: backend as Backend, connectivity: Number(connectivity) as Connectivity };
const image = photo(3000, 2000);
// A device and its shaders cost the same for any image.
await segmentImage({ data: image.data.subarray(0, 12), width: 2, height: 2 }, options);
const before = process.memoryUsage.rss();
const { forest } = await segmentImage(image, options);
const peak = 1024 * process.resourceUsage().maxRSS;
console.log(((peak - before + image.data.length) / forest.vertexCount).toFixed(0));
