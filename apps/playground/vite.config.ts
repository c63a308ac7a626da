import { defineConfig, type Plugin } from 'vite';
import { manifestsModule } from './manifests-module.ts';
import { manualModule } from './manual-module.ts';

/** Nothing comes from another host, and nothing is sent. WASM's threads start from blobs; charts and the editor add styles. */
const POLICY = [
  "default-src 'none'",
  "script-src 'self' blob: 'wasm-unsafe-eval'",
  "worker-src 'self' blob:",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "font-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

/** Allows shared memory, and makes clocks finer. */
const ISOLATION = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

/** In the page itself, since a static host may send no headers. The development server needs its socket. */
const policyInPage: Plugin = {
  name: 'content-security-policy',
  apply: 'build',
  transformIndexHtml: () => [
    { tag: 'meta', attrs: { 'http-equiv': 'Content-Security-Policy', content: POLICY } },
  ],
};

export default defineConfig({
  base: './',
  plugins: [manifestsModule, manualModule, policyInPage],
  oxc: { jsx: { importSource: 'preact' } },
  worker: { format: 'es' },
  build: { target: 'es2023', assetsInlineLimit: 0, modulePreload: { polyfill: false } },
  server: { headers: ISOLATION },
  // A worker takes its policy from its own response, not from the page. The sanitizer compiles shaders in one.
  preview: {
    headers: {
      ...ISOLATION,
      'Content-Security-Policy': POLICY.replace("'wasm-unsafe-eval'", "'unsafe-eval'"),
    },
  },
});
