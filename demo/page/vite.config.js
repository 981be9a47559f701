import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';

const inRepository = (/** @type {string} */ path) =>
  fileURLToPath(new URL(`../../${path}`, import.meta.url));

export default defineConfig({
  root: inRepository('demo/page'),
  // Relative addresses let any host serve the page under any path.
  base: './',
  resolve: {
    alias: {
      deckle: inRepository('dist/index.mjs'),
      '#samples': inRepository('node_modules/vega-datasets/data'),
    },
  },
  worker: { format: 'es' },
  build: { outDir: inRepository('build/demo'), emptyOutDir: true, chunkSizeWarningLimit: 1000 },
});
