// What is timed and who takes part. The page reads this without loading any contender.

export const SIDE = 1024;
export const RAGGED_ROWS = 50_000;
export const IMAGE_SIDE = 512;
export const CROP_SIDE = 224;

const MATRIX = `${SIDE} × ${SIDE}`;

export const TASKS = {
  sumColumns: { name: 'Sum, axis 0', input: MATRIX },
  sumRows: { name: 'Sum, axis 1', input: MATRIX },
  maxColumns: { name: 'Max, axis 0', input: MATRIX },
  maxRows: { name: 'Max, axis 1', input: MATRIX },
  argMax: { name: 'ArgMax, axis 1', input: MATRIX },
  raggedSum: { name: 'Ragged sum', input: `${RAGGED_ROWS.toLocaleString('en')} uneven rows` },
  crop: { name: 'Crop', input: `${CROP_SIDE}² of ${IMAGE_SIDE}² × 3` },
};
export const CONTENDERS = { deckle: 'deckle', tfjs: 'TF.js wasm', plain: 'Plain JS' };

export type Task = keyof typeof TASKS;
export type Contender = keyof typeof CONTENDERS;
export const taskIds = Object.keys(TASKS) as Task[];
export const contenderIds = Object.keys(CONTENDERS) as Contender[];

/** Does a task once, and gives its result as a typed array. */
export type Run = () => ArrayLike<unknown>;
export type Runs = Record<Task, Run>;

/** Median milliseconds for one call. */
export type Timing = Record<Contender, number>;
export type Timings = Map<Task, Timing>;
