/** Every test runs once for each way to install. */
function installedFrom(source) {
  return {
    displayName: source,
    globals: { INSTALL_SOURCE: source },
    testMatch: ['<rootDir>/*.test.js'],
    transform: {},
  };
}

/** @type {import('jest').Config} */
export default {
  projects: ['tarball', 'git'].map(installedFrom),
  globalSetup: './support/make-scratch.js',
  // The first test to need an install makes it, and the later ones use it.
  maxWorkers: 1,
  // An install from git builds the engine.
  testTimeout: 900_000,
};
