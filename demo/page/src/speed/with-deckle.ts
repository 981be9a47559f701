import * as dk from 'deckle';
import type { Inputs } from './inputs.js';
import { ops } from './ops.js';
import { IMAGE_SIDE, SIDE, taskIds, type Runs, type Task } from './tasks.js';

export function deckleRuns({ matrix, values, lengths, image, corner }: Inputs): Runs {
  const calls = ops(
    dk.tensor(matrix, { shape: [SIDE, SIDE] }),
    dk.RaggedTensor.fromRowLengths(values, lengths),
    dk.tensor(image, { shape: [IMAGE_SIDE, IMAGE_SIDE, 3] }),
    corner,
  );
  const runOf = (task: Task) => () => {
    const result = calls[task]() as dk.Tensor;
    const data: ArrayLike<unknown> = result.data();
    result.dispose();
    return data;
  };
  return Object.fromEntries(taskIds.map((task) => [task, runOf(task)])) as Runs;
}
