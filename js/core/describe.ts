// Short, terminal-safe text for the values and places that messages name.

const LONGEST_TEXT = 60;
const LONGEST_LIST = 8;

/** The built-in class of a value. Unlike `instanceof`, it holds across realms. */
export function tagOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice(8, -1);
}

/** A string in quotes, with control and direction characters escaped. */
function quote(text: string): string {
  const escape = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(text).replace(/[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g, escape);
}

function describeItem(value: unknown): string {
  switch (typeof value) {
    case 'string':
      return value.length > LONGEST_TEXT ? `${quote(value.slice(0, LONGEST_TEXT))}…` : quote(value);
    case 'bigint':
      return `${value}n`;
    case 'function':
    case 'symbol':
      return `a ${typeof value}`;
    case 'object': {
      if (value === null) return 'null';
      const tag = tagOf(value);
      if (tag === 'Object' || tag === 'Array') return `an ${tag.toLowerCase()}`;
      return `${/^[AEIO]/.test(tag) ? 'an' : 'a'} ${tag}`;
    }
    default:
      return Object.is(value, -0) ? '-0' : String(value);
  }
}

/** Any value, in a few words. */
export function describe(value: unknown): string {
  if (!Array.isArray(value)) return describeItem(value);
  const items = Array.from(value.slice(0, LONGEST_LIST), describeItem);
  return `[${items.join(', ')}${value.length > LONGEST_LIST ? ', …' : ''}]`;
}

export function describeShape(shape: readonly (number | string | null)[]): string {
  return `[${shape.map(String).join(', ')}]`;
}

/** One step of a path: `[3]`, `.user` or `["first name"]`. */
export function describeStep(step: string | number): string {
  if (typeof step === 'number') return `[${step}]`;
  return /^[A-Za-z_$][\w$]*$/.test(step) ? `.${step}` : `[${describeItem(step)}]`;
}

/** A place in a nested value, such as `[3].user.onClick`. */
export function describePath(path: readonly (string | number)[]): string {
  return path.length === 0 ? 'the top level' : path.map(describeStep).join('').replace(/^\./, '');
}

function editDistance(a: string, b: string): number {
  let above = Array.from({ length: b.length + 1 }, (_, column) => column);
  for (let row = 1; row <= a.length; row++) {
    const costs = [row];
    for (let column = 1; column <= b.length; column++) {
      const replace = above[column - 1] + (a[row - 1] === b[column - 1] ? 0 : 1);
      costs.push(Math.min(replace, above[column] + 1, costs[column - 1] + 1));
    }
    above = costs;
  }
  return above[b.length];
}

/** The end of a message about an unknown name: the nearest known one, and the others. */
export function suggest(name: string, known: readonly string[]): string {
  if (known.length === 0) return 'there are none';
  const fold = (text: string): string => text.slice(0, LONGEST_TEXT).toLowerCase();
  const distances = known.map((candidate) => editDistance(fold(name), fold(candidate)));
  const nearest = known[distances.indexOf(distances.reduce((a, b) => Math.min(a, b)))];
  const listed = known.slice(0, 2 * LONGEST_LIST).map(describeItem);
  if (listed.length < known.length) listed.push('…');
  return `did you mean ${describeItem(nearest)}? Known: ${listed.join(', ')}`;
}
