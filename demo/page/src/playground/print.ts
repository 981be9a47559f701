// Turns what the code logs into short text, however large or circular it is.

const MAX_ITEMS = 100;
const MAX_VALUES = 1000;
const MAX_DEPTH = 6;
const MAX_CHARACTERS = 4000;
const LINE_WIDTH = 60;

export function clip(text: string): string {
  return text.length > MAX_CHARACTERS ? `${text.slice(0, MAX_CHARACTERS)}…` : text;
}

function bracket(open: string, items: string[], close: string): string {
  const line = items.join(', ');
  const nested = /[[{]/.test(line);
  if (line.length <= LINE_WIDTH || !nested) return open + line + close;
  return `${open}\n  ${items.join(',\n').replaceAll('\n', '\n  ')}\n${close}`;
}

function isList(value: object): value is Iterable<unknown> {
  if (ArrayBuffer.isView(value)) return !(value instanceof DataView);
  return Array.isArray(value) || value instanceof Set || value instanceof Map;
}

/** Tensors, errors and dates know how to print themselves. */
function printsItself(value: object): boolean {
  return typeof value.toString === 'function' && value.toString !== Object.prototype.toString;
}

/** The arguments of one call of `console.log`, as text. */
export function print(values: unknown[]): string {
  let budget = MAX_VALUES;

  function showSome<T>(items: Iterable<T>, showOne: (item: T) => string): string[] {
    const shown: string[] = [];
    for (const item of items) {
      if (shown.length === MAX_ITEMS || budget <= 0) return [...shown, '…'];
      shown.push(showOne(item));
    }
    return shown;
  }

  function show(value: unknown, parents: object[]): string {
    budget--;
    if (typeof value === 'string') return parents.length ? JSON.stringify(clip(value)) : value;
    if (typeof value === 'bigint') return `${value}n`;
    if (typeof value === 'function') return `[Function ${value.name}]`;
    if (Object.is(value, -0)) return '-0';
    if (typeof value !== 'object' || value === null) return String(value);
    if (parents.includes(value)) return '[Circular]';
    if (parents.length === MAX_DEPTH) return '…';

    const showChild = (child: unknown) => show(child, [...parents, value]);
    if (isList(value)) {
      const open = Array.isArray(value) ? '[' : `${value.constructor.name} [`;
      return bracket(open, showSome(value, showChild), ']');
    }
    if (printsItself(value)) return String(value);
    const fields = showSome(Object.entries(value), ([key, field]) => `${key}: ${showChild(field)}`);
    return bracket('{', fields, '}');
  }

  return clip(values.map((value) => show(value, [])).join(' '));
}
