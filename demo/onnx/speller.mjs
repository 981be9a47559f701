// Makes a recurrent ONNX model that spells the names of a list, a letter at a time.

import * as dk from 'deckle';
import { DTYPES, Graph } from './format.mjs';

/** The id that follows the last letter of every name. */
export const END = 0;

/**
 * The model reads `ids` wherever `mask` is 1. Its state is `position`, the number of letters read,
 * and `matches`, which is 1 for each name that starts with them. A letter's logit is the log of
 * the weight of the matching names that have it next.
 * @param {number[][]} names the ids of each name's letters
 * @param {number[]} weights one for each name
 * @param {number} vocabulary the number of ids
 * @returns {Uint8Array} a `.onnx` file
 */
export function makeSpeller(names, weights, vocabulary) {
  const graph = new Graph();
  const floats = (/** @type {dk.TensorLike} */ x) => graph.constant(dk.cast(x, 'float32'));
  const integers = (/** @type {dk.TensorLike} */ x) => graph.constant(dk.cast(x, 'int64'));
  const toFloat = (/** @type {string} */ x) => graph.apply('Cast', [x], { to: DTYPES.float32 });

  const ids = graph.input('ids', 'int64', ['batch', 'time']);
  const mask = graph.input('mask', 'int64', ['batch', 'time']);
  const position = graph.input('position', 'int64', ['batch', 1]);
  const matches = graph.input('matches', 'float32', ['batch', names.length]);

  const longest = Math.max(...names.map((name) => name.length));
  const padded = dk.padBatch(dk.ragged(names), { length: longest + 1, value: END });
  const spelling = integers(padded.values.transpose());
  /** The letter of every name at each of `places`, in a new last axis. */
  const lettersAt = (/** @type {string} */ places) =>
    graph.apply('Gather', [spelling, graph.apply('Min', [places, integers(longest)])]);

  // Padding does not advance the position, and agrees with every name.
  const offsets = graph.apply('CumSum', [mask, integers(1)], { exclusive: 1 });
  const expected = lettersAt(graph.apply('Add', [position, offsets]));
  const [letters, isReal] = [ids, mask].map((x) => graph.apply('Unsqueeze', [x, integers([2])]));
  const isPadding = graph.apply('Equal', [isReal, integers(0)]);
  const agrees = graph.apply('Or', [graph.apply('Equal', [expected, letters]), isPadding]);
  const allAgree = graph.apply('ReduceMin', [toFloat(agrees), integers([1])], { keepdims: 0 });
  const nextMatches = graph.apply('Mul', [matches, allAgree]);
  const lengths = graph.apply('ReduceSum', [mask, integers([1])]);
  const nextPosition = graph.apply('Add', [position, lengths]);

  // [batch, vocabulary, names] times [batch, names, 1].
  const everyId = integers(dk.range(vocabulary).expandDims(1));
  const isNext = toFloat(graph.apply('Equal', [lettersAt(nextPosition), everyId]));
  const votes = graph.apply('Mul', [nextMatches, floats(weights)]);
  const tally = graph.apply('MatMul', [isNext, graph.apply('Unsqueeze', [votes, integers([2])])]);
  const logits = graph.apply('Log', [graph.apply('Squeeze', [tally, integers([2])])]);

  graph.output(logits, 'logits', 'float32', ['batch', vocabulary]);
  graph.output(nextPosition, 'nextPosition', 'int64', ['batch', 1]);
  graph.output(nextMatches, 'nextMatches', 'float32', ['batch', names.length]);
  return graph.encode('speller');
}
