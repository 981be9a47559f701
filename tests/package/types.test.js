import { projectWith } from './support/install.js';
import { printedBy, rootTool, run } from './support/programs.js';
import { example, shown } from './support/sources.js';

// If the declarations decayed to `any`, the expected error would be missing.
const ENDING = `
  const sum: dk.Tensor = dk.tensor([[1, 2]]).reduceSum(1);
  // @ts-expect-error
  const text: string = dk.reduceSum(sum);
  console.log(JSON.stringify(results));`;

test.each([
  ['node16', 'mts', 'node16', 'mjs'],
  ['node16', 'cts', 'node16', 'cjs'],
  ['bundler', 'mts', 'esnext', 'mjs'],
])("the README's example passes tsc --strict: %s, .%s", async (resolution, from, module, to) => {
  const project = await projectWith({ [`example.${from}`]: example('typescript', ENDING) });
  const options = ['--target', 'es2022', '--module', module, '--moduleResolution', resolution];
  await run(project, rootTool('tsc'), '--strict', ...options, `example.${from}`);
  expect(await printedBy(project, `example.${to}`)).toEqual(shown);
});
