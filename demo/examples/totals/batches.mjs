// Cuts a stream of bytes at line ends. In UTF-8 no other character holds the byte of a line feed.

const LINE_FEED = 0x0a;

/** A file without line ends would otherwise be held whole. */
const MAX_LINE_MEBIBYTES = 64;

/** A fault of the input, which is told without a stack. */
export class InputError extends Error {}

/** @typedef {{bytes: Uint8Array<ArrayBuffer>, firstLine: number}} Batch */

/**
 * The pieces in a buffer of their own, which is safe to transfer. Node's small buffers share one.
 * @param {Buffer[]} pieces
 */
function join(pieces) {
  return new Uint8Array(Buffer.concat(pieces));
}

/** @param {Buffer} chunk */
function countLineEnds(chunk) {
  let count = 0;
  for (let at = -1; (at = chunk.indexOf(LINE_FEED, at + 1)) >= 0;) count++;
  return count;
}

/**
 * A batch of whole lines for each chunk that has a line end.
 * @param {AsyncIterable<Buffer> | Iterable<Buffer>} chunks
 * @returns {AsyncGenerator<Batch>}
 */
export async function* batchesOf(chunks) {
  /** @type {Buffer[]} */
  let unfinished = [];
  let heldBytes = 0;
  let firstLine = 1;
  for await (const chunk of chunks) {
    const end = chunk.lastIndexOf(LINE_FEED) + 1;
    if (end > 0) {
      yield { bytes: join([...unfinished, chunk.subarray(0, end)]), firstLine };
      firstLine += countLineEnds(chunk);
      unfinished = [];
      heldBytes = 0;
    }
    unfinished.push(chunk.subarray(end));
    heldBytes += chunk.length - end;
    if (heldBytes > MAX_LINE_MEBIBYTES * 2 ** 20) {
      throw new InputError(`line ${firstLine} is longer than ${MAX_LINE_MEBIBYTES} MiB`);
    }
  }
  if (heldBytes > 0) yield { bytes: join(unfinished), firstLine };
}
