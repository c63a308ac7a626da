import { existsSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

export interface SoftwareDriver {
  /** The driver's Vulkan manifest. */
  manifest: string;
  /** A Vulkan loader that came with it, for machines that have none. */
  loader: string | undefined;
}

export const VULKAN_LOADER = 'libvulkan.so.1';
const SWIFTSHADER_MANIFEST = 'vk_swiftshader_icd.json';
export const SWIFTSHADER_FILES: readonly string[] = [
  'libvk_swiftshader.so',
  SWIFTSHADER_MANIFEST,
  VULKAN_LOADER,
];

const BROWSER_FOLDERS = [
  '/usr/lib/chromium',
  '/usr/lib/chromium-browser',
  '/usr/lib64/chromium-browser',
  '/opt/google/chrome',
  '/opt/google/chrome-beta',
  '/opt/google/chrome-unstable',
  '/opt/microsoft/msedge',
  '/snap/chromium/current/usr/lib/chromium-browser',
];

function cacheHome(): string {
  return process.env.XDG_CACHE_HOME || join(homedir(), '.cache');
}

/** Where `trefoil setup` unpacks SwiftShader. */
export function swiftShaderCacheFolder(): string {
  return join(cacheHome(), 'trefoil', `swiftshader-${process.arch}`);
}

function entriesOf(folder: string): string[] {
  try {
    return readdirSync(folder).map((name) => join(folder, name));
  } catch {
    return [];
  }
}

/** The browsers that Playwright and Puppeteer keep, two folders below their caches. */
function testBrowserFolders(): string[] {
  const caches = [join(cacheHome(), 'ms-playwright'), join(cacheHome(), 'puppeteer', 'chrome')];
  return caches.flatMap(entriesOf).flatMap(entriesOf);
}

function driver(manifest: string, libraryFolder: string): SoftwareDriver {
  const loader = join(libraryFolder, VULKAN_LOADER);
  return { manifest, loader: existsSync(loader) ? loader : undefined };
}

/** The software Vulkan drivers on this Linux machine. SwiftShader comes first: it compiles far faster than lavapipe. */
export function findSoftwareDrivers(): SoftwareDriver[] {
  const swiftShaders = [...BROWSER_FOLDERS, swiftShaderCacheFolder(), ...testBrowserFolders()]
    .map((folder) => driver(join(folder, SWIFTSHADER_MANIFEST), folder))
    .filter(({ manifest }) => existsSync(manifest));
  const prefixes = process.env.CONDA_PREFIX ? [process.env.CONDA_PREFIX] : [];
  const lavapipes = [...prefixes, '/usr/local', '/usr'].flatMap((prefix) =>
    entriesOf(join(prefix, 'share', 'vulkan', 'icd.d'))
      .filter((file) => /lvp_icd[^/]*\.json$/.test(file))
      .map((manifest) => driver(manifest, join(prefix, 'lib'))),
  );
  return [...swiftShaders, ...lavapipes];
}

/** Asking Dawn on a machine with no drivers at all would only print its warnings. */
export function hasSystemDrivers(): boolean {
  return ['/etc', '/usr/local/share', '/usr/share'].some(
    (root) => entriesOf(join(root, 'vulkan', 'icd.d')).length > 0,
  );
}
