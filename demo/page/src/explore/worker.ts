// Holds one file's tensor and answers the page's questions about it.

import { expose } from 'comlink';
import type * as dk from 'deckle';
import { profile, type Place } from '../../../profile/profile.mjs';
import { read } from './measure.js';
import { isRagged, rowWindow } from './rows.js';
import { summarize } from './summary.js';

/** `fraction` is left out for a step that is one call, whose progress nobody knows. */
export type Report = (step: string, fraction?: number) => void;

let data: dk.AnyTensor;
let places: Place[];

async function blobAt(address: string): Promise<Blob> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response.blob();
}

async function bytesOf(blob: Blob, report: Report): Promise<Uint8Array> {
  const chunkSize = 1 << 22;
  const bytes = new Uint8Array(blob.size);
  for (let at = 0; at < blob.size; at += chunkSize) {
    report('Reading', at / blob.size);
    bytes.set(new Uint8Array(await blob.slice(at, at + chunkSize).arrayBuffer()), at);
  }
  return bytes;
}

const reader = {
  async load(content: Blob | string, lines: boolean, report: Report) {
    const blob = typeof content === 'string' ? await blobAt(content) : content;
    const bytes = await bytesOf(blob, report);
    report('Parsing');
    const start = performance.now();
    // `false` would refuse JSON Lines; left out, the text itself decides.
    data = read(bytes, lines || undefined);
    const milliseconds = performance.now() - start;
    report('Measuring');
    places = profile(data).places;
    const ragged = places.map((place) => isRagged(data, place));
    return { places, ragged, size: blob.size, milliseconds };
  },
  summarize: (index: number) => summarize(data, places[index]),
  rows: (index: number, from: number, size: number) => rowWindow(data, places[index], from, size),
};

export type Reader = typeof reader;

expose(reader);
// The engine loads with a top-level await, and a message sent before this line would be lost.
postMessage('ready');
