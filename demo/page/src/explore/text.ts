// Short, safe text for values of any size.

import { escapeControls } from '../../../profile/format.mjs';

const LONGEST = 80;

export const shorten = (text: string) =>
  text.length > LONGEST ? `${text.slice(0, LONGEST)}…` : text;

export function valueText(value: unknown): string {
  if (typeof value === 'number' || typeof value === 'bigint') return String(value);
  return escapeControls(shorten(JSON.stringify(value)));
}

export const countText = (count: number) => count.toLocaleString('en');

export const counted = (count: number, one: string, many = `${one}s`) =>
  `${countText(count)} ${count === 1 ? one : many}`;

export function sizeText(bytes: number): string {
  if (bytes < 1e3) return counted(bytes, 'byte');
  return bytes < 1e6 ? `${(bytes / 1e3).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}
