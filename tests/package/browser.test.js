import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { launchChromium, openPage, serveFolder } from '../support/browser.js';
import { projectWith } from './support/install.js';
import { packageTool, rootTool, run } from './support/programs.js';
import { example, fixture, shown } from './support/sources.js';

const APP = {
  'src/example.js': example('import', 'export { results };'),
  'src/index.js': fixture('app/index.js'),
  'src/storage.js': fixture('app/storage.js'),
  'src/worker.js': fixture('app/worker.js'),
};

const pageOf = (script) => `<!doctype html><script type="module" src="${script}"></script>`;

/** With no bundler, a program imports the package by its path. */
function unbundled(files) {
  const byPath = (text) => text.replace("'deckle'", "'/node_modules/deckle/dist/index.mjs'");
  const entries = Object.entries(files).map(([path, text]) => [path, byPath(text)]);
  return projectWith({ ...Object.fromEntries(entries), 'index.html': pageOf('/src/index.js') });
}

/** Gives the built folder. Vite writes its own page; the others name the `script` for one. */
async function bundled(command, script) {
  const project = await projectWith({ ...APP, 'index.html': pageOf('/src/index.js') });
  await run(project, ...command);
  if (script) writeFileSync(join(project, 'dist/index.html'), pageOf(script));
  return join(project, 'dist');
}

const ESBUILD = ['src/index.js', 'src/worker.js', '--bundle', '--format=esm', '--outdir=dist'];
const SITES = {
  'built by Vite': () => bundled([packageTool('vite'), 'build']),
  'built by webpack': () => bundled([packageTool('webpack'), '--mode=production'], '/main.js'),
  'built by esbuild': () => bundled([rootTool('esbuild'), ...ESBUILD], '/index.js'),
  'from a bare module script': () => unbundled(APP),
};

let browser;
beforeAll(async () => {
  browser = await launchChromium();
});
afterAll(() => browser?.close());

/** Keeps a site open for the tests of the enclosing block. */
function visit(makeSite, serverOptions) {
  let server;
  const tab = {
    async output(id) {
      const text = await tab.page.textContent(`#${id}`).catch((error) => {
        throw new Error([error.message, ...tab.problems].join('\n'));
      });
      return JSON.parse(text);
    },
  };
  beforeAll(async () => {
    server = await serveFolder(await makeSite(), serverOptions);
    Object.assign(tab, await openPage(browser, server.url));
  });
  afterAll(async () => {
    await tab.page?.close();
    await server?.close();
  });
  return tab;
}

describe.each(Object.keys(SITES))('%s, under a strict policy', (name) => {
  const tab = visit(SITES[name]);

  test.each(['page', 'worker'])("the README's example runs in a %s", async (place) => {
    expect(await tab.output(place)).toEqual(shown);
    expect(tab.problems).toEqual([]);
  });

  test('a tensor put into IndexedDB comes back equal after a reload', async () => {
    const first = await tab.output('storage');
    expect(first).toMatchObject({ stored: { shape: [2], totals: [3.5, 0] } });
    await tab.page.reload();
    expect(await tab.output('storage')).toEqual({ recalled: first.stored });
    expect(tab.problems).toEqual([]);
  });
});

describe('under a policy that forbids WebAssembly', () => {
  const files = {
    'src/first-op.js': fixture('first-op.js'),
    'src/index.js': `
      import { tries } from './first-op.js';
      // The delay lets any unhandled rejection be reported first.
      setTimeout(() => {
        document.body.innerHTML = '<output id="tries"></output>';
        document.body.firstChild.textContent = JSON.stringify(tries);
      }, 100);`,
  };
  const tab = visit(() => unbundled(files), { policy: "script-src 'self'" });

  test('the first op throws UNSUPPORTED, says why, and leaves nothing unhandled', async () => {
    const refusal = {
      code: 'UNSUPPORTED',
      message: expect.stringMatching(/add 'wasm-unsafe-eval'/),
    };
    expect(await tab.output('tries')).toEqual([refusal, refusal]);
    expect(tab.problems).toEqual([]);
  });
});
