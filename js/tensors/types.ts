import type { Handle } from '../core/handle.js';

export type AnyTensor = Handle;
