// Real Chromium, and a static server on loopback, for tests that need a browser.

import { once } from 'node:events';
import { createServer } from 'node:http';
import { chromium } from 'playwright-core';
import sirv from 'sirv';
import { findProgram } from '../../scripts/lib/commands.mjs';

export const STRICT_POLICY = "script-src 'self' 'wasm-unsafe-eval'";

const LOOPBACK = '127.0.0.1';
const PROGRAMS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

/** For the browser that DECKLE_CHROMIUM names, or else the one on the PATH. */
export function chromiumOptions() {
  const executablePath = process.env.DECKLE_CHROMIUM || PROGRAMS.map(findProgram).find(Boolean);
  if (!executablePath) throw new Error('install Chromium, or set DECKLE_CHROMIUM to its path');
  return {
    executablePath,
    args: [
      '--disable-gpu',
      '--disable-quic',
      // No name resolves, so a page that needs the network fails on every machine alike.
      `--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE ${LOOPBACK}, EXCLUDE localhost`,
    ],
  };
}

export function launchChromium() {
  return chromium.launch(chromiumOptions());
}

/** Serves a folder on a free port, under a Content Security Policy. Gives `{ url, close }`. */
export async function serveFolder(folder, { policy = STRICT_POLICY } = {}) {
  const sendFile = sirv(folder, { dev: true });
  const server = createServer((request, response) => {
    response.setHeader('Content-Security-Policy', policy);
    // Browsers ask for an icon unbidden, and log its absence as an error.
    if (request.url === '/favicon.ico') response.writeHead(204).end();
    else sendFile(request, response);
  });
  await once(server.listen(0, LOOPBACK), 'listening');
  return {
    url: `http://${LOOPBACK}:${server.address().port}/`,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

/**
 * Opens a page with empty storage. Its uncaught errors, unhandled rejections and logged errors,
 * which include breaches of the policy, gather in `problems`.
 */
export async function openPage(browser, url, options) {
  const page = await browser.newPage(options);
  const problems = [];
  page.on('pageerror', (error) => problems.push(String(error)));
  page.on('console', (message) => {
    if (message.type() === 'error') problems.push(message.text());
  });
  await page.goto(url);
  return { page, problems };
}
