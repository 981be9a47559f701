/** @type {import('jest').Config} */
export default {
  roots: ['<rootDir>/tests'],
  testMatch: ['**/*.test.js'],
  // `npm run test:package` and `test:browser` run these, with their own configuration.
  testPathIgnorePatterns: ['/node_modules/', '<rootDir>/tests/(package|browser)/'],
  // Tests run the built package as it ships.
  transform: {},
  testTimeout: 120_000,
  // Each test file starts an engine, whose heap outlives the file.
  workerIdleMemoryLimit: '2GB',
  // Jest would leave one of two cores idle.
  maxWorkers: '100%',
};
