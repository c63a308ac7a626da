import { manifests } from 'virtual:manifests';
import type { ComponentType } from 'preact';

export interface Route {
  /** After `#/`. */
  path: string;
  title: string;
  /** The CUDA sample's name, or what else the page is about. */
  origin: string;
  summary: string;
  load(): Promise<{ Page: ComponentType }>;
}

function sampleRoute(name: string, path: string, load: Route['load']): Route {
  const { title, description } = manifests[name];
  return { path, title, origin: name, summary: description, load };
}

export const ROUTES: readonly Route[] = [
  sampleRoute('reduction', 'reduction', () => import('./pages/reduction/page.js')),
  sampleRoute('warpAggregatedAtomicsCG', 'atomics', () => import('./pages/atomics/page.js')),
  sampleRoute('convolutionTexture', 'convolution', () => import('./pages/convolution/page.js')),
  sampleRoute(
    'conjugateGradientCudaGraphs',
    'conjugate-gradient',
    () => import('./pages/conjugate-gradient/page.js'),
  ),
  sampleRoute('segmentationTreeThrust', 'segmentation', () => import('./pages/segmentation/page.js')),
  sampleRoute('scan', 'scan', () => import('./pages/primitives/scan-page.js')),
  sampleRoute('radixSortThrust', 'sort', () => import('./pages/primitives/sort-page.js')),
  {
    path: 'shader',
    title: 'Check my shader',
    origin: 'trefoil check --wgsl',
    summary:
      'Find the races in your WGSL, or hold it to a contract and get a small input that breaks it. It needs no GPU.',
    load: () => import('./pages/shader/page.js'),
  },
];
