// The built demo page, served under a sub-path, in real Chromium.

import { fileURLToPath } from 'node:url';
import { afterAll, afterEach, beforeAll, expect } from '@jest/globals';
import { launchChromium, openPage, serveFolder } from '../support/browser.js';

/** No other host may be asked for anything. Blobs are how the playground runs its code. */
const POLICY = [
  "default-src 'self' blob: data:",
  "script-src 'self' blob: 'wasm-unsafe-eval'",
  "style-src 'self' 'unsafe-inline'",
].join('; ');

export async function serveDemo() {
  const folder = fileURLToPath(new URL('../../build', import.meta.url));
  const server = await serveFolder(folder, { policy: POLICY });
  return { ...server, url: `${server.url}demo/` };
}

/**
 * Gives `open({ panel, ...pageOptions })`, which resolves to a Playwright page once that panel, or
 * every one, is ready. A test fails if its page logged an error or left one uncaught.
 */
export function useDemo() {
  let browser, server;
  const pages = [];
  const problems = [];
  beforeAll(async () => {
    [browser, server] = await Promise.all([launchChromium(), serveDemo()]);
  });
  afterEach(async () => {
    await Promise.all(pages.splice(0).map((page) => page.close()));
    expect(problems.splice(0).flat()).toEqual([]);
  });
  afterAll(() => Promise.all([browser?.close(), server?.close()]));

  return async function open({ panel, ...options } = {}) {
    const opened = await openPage(browser, server.url, options);
    pages.push(opened.page);
    problems.push(opened.problems);
    const waiting = `[data-panel${panel ? `=${panel}` : ''}]:not([data-ready])`;
    await opened.page.waitForFunction((selector) => !document.querySelector(selector), waiting);
    return opened.page;
  };
}
