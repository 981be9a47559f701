import { fileURLToPath } from 'node:url';
import ts from 'typescript';

const inRoot = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

test('result types follow the kind of the arguments', () => {
  const { config } = ts.readConfigFile(inRoot('tsconfig.json'), ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, inRoot(''));
  const paths = { ...options.paths, deckle: [inRoot('js/index.ts')] };
  const usage = inRoot('tests/types/usage.ts');
  const program = ts.createProgram([usage], { ...options, paths, rootDir: inRoot('') });
  const source = program.getSourceFile(usage);
  const faults = program.getSemanticDiagnostics(source).map(({ start, messageText }) => {
    const { line } = source.getLineAndCharacterOfPosition(start);
    return `line ${line + 1}: ${ts.flattenDiagnosticMessageText(messageText, ' ')}`;
  });
  expect(faults).toEqual([]);
});
