// Runs the scenario named in the arguments, and prints its figures as JSON.

import { SCENARIOS } from './scenarios.mjs';

const start = performance.now();
const outcome = {};
try {
  outcome.note = SCENARIOS[process.argv[2]].run();
} catch (error) {
  outcome.error = error.message.slice(0, 300);
}
const seconds = (performance.now() - start) / 1000;
const peakMB = (process.resourceUsage().maxRSS * 1024) / 1e6;
console.log(JSON.stringify({ peakMB, seconds, ...outcome }));
