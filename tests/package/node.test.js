import { projectWith } from './support/install.js';
import { printedBy, rootTool, run } from './support/programs.js';
import { example, fixture, shown } from './support/sources.js';

describe.each([
  ['import', 'mjs', ['--experimental-vm-modules']],
  ['require', 'cjs', []],
])("the README's example, by %s", (style, extension, flagsForJest) => {
  const file = `example.${extension}`;

  test('runs in Node and warns of nothing', async () => {
    const project = await projectWith({ [file]: example(style) });
    const { stdout, stderr } = await run(project, process.execPath, file);
    expect(JSON.parse(stdout)).toEqual(shown);
    expect(stderr).toBe('');
  });

  test('runs in a worker thread', async () => {
    const reply = "import('node:worker_threads').then((t) => t.parentPort.postMessage(results));";
    const project = await projectWith({
      [file]: example(style, reply),
      'main.mjs': fixture('start-worker.mjs'),
    });
    expect(await printedBy(project, 'main.mjs', `./${file}`)).toEqual(shown);
  });

  test('runs under Jest with no configuration', async () => {
    const check = `test('example', () => expect(results).toStrictEqual(${JSON.stringify(shown)}));`;
    const project = await projectWith({ [`example.test.${extension}`]: example(style, check) });
    const report = await printedBy(project, ...flagsForJest, rootTool('jest'), '--json');
    expect(report).toMatchObject({ success: true, numPassedTests: 1 });
  });
});

test('a program that uses both import and require has one engine', async () => {
  const project = await projectWith({ 'main.mjs': fixture('both-ways.mjs') });
  expect(await printedBy(project, 'main.mjs')).toEqual({ differing: [], sum: [4, 6] });
});

describe('the first op throws UNSUPPORTED and says why', () => {
  async function expectRefusal(flag, reason) {
    const project = await projectWith({
      'first-op.mjs': fixture('first-op.js'),
      'main.mjs': "import { tries } from './first-op.mjs'; console.log(JSON.stringify(tries));",
    });
    const refusal = { code: 'UNSUPPORTED', message: expect.stringMatching(reason) };
    expect(await printedBy(project, flag, 'main.mjs')).toEqual([refusal, refusal]);
  }

  test('without WebAssembly', () => expectRefusal('--jitless', /no WebAssembly$/));

  // V8 has no switch for SIMD128 itself, but on x64 it needs SSE4.1 for it.
  const testOnX64 = process.arch === 'x64' ? test : test.skip;
  testOnX64('without SIMD128', () => expectRefusal('--no-enable-sse4-1', /SIMD128/));
});

test('a cloneable that is damaged or of a later version throws and says which', async () => {
  const project = await projectWith({ 'main.mjs': fixture('bad-cloneables.mjs') });
  expect(await printedBy(project, 'main.mjs')).toEqual([
    { code: 'INVALID_ARGUMENT', message: expect.stringContaining('damaged') },
    { code: 'UNSUPPORTED', message: expect.stringContaining('later version') },
  ]);
});
