// The samples' manifests, which the build copies into dist.
import { readFileSync } from 'node:fs';
import type { Sample } from '@trefoil/core';
import { type Manifest, readManifest } from '@trefoil/manifest';

export function manifestOf({ name }: Sample): Manifest {
  return readManifest(readFileSync(new URL(`../manifests/${name}.xml`, import.meta.url)));
}

/** The schema has no element for a package, so it is the one that holds the primary file. */
export function packageOf({ primaryFile = '' }: Manifest): string {
  return primaryFile.replace(/^\.\.\/packages\/([^/]+)\/.*/, '@trefoil/$1');
}
