// Runs every task as soon as it starts, and reports each as it ends.

import { makeInputs } from './inputs.js';
import { agree, race } from './measure.js';
import { CONTENDERS, contenderIds, TASKS, taskIds, type Task, type Timing } from './tasks.js';
import { deckleRuns } from './with-deckle.js';
import { plainRuns } from './with-plain.js';
import { tfjsRuns } from './with-tfjs.js';

export type Report = { task: Task; timing: Timing } | { problem: string };

const report = (message: Report) => postMessage(message);

try {
  const inputs = makeInputs();
  const runs = {
    deckle: deckleRuns(inputs),
    tfjs: await tfjsRuns(inputs),
    plain: plainRuns(inputs),
  };
  for (const task of taskIds) {
    const expected = runs.plain[task]();
    const wrong = contenderIds.find((id) => !agree(runs[id][task](), expected));
    if (wrong) {
      throw new Error(`${TASKS[task].name}: ${CONTENDERS[wrong]} and plain JS disagree.`);
    }
    const [deckle, tfjs, plain] = race([runs.deckle[task], runs.tfjs[task], runs.plain[task]]);
    report({ task, timing: { deckle, tfjs, plain } });
  }
} catch (error) {
  report({ problem: error instanceof Error ? error.message : String(error) });
}
