/** @type {import('jest').Config} */
export default {
  testMatch: ['<rootDir>/*.test.js'],
  transform: {},
  testTimeout: 120_000,
  // One browser at a time keeps the pages responsive on a small machine.
  maxWorkers: 1,
};
