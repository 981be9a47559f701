/** @type {import('jest').Config} */
export default {
  roots: ['<rootDir>/tests'],
  testMatch: ['**/*.test.js'],
  // Tests run the built package as it ships.
  transform: {},
  testTimeout: 60_000,
};
