// Makes a function public: it gets a name, a limit on its arguments, and the library's errors.

import { invalid, publicError } from './errors.js';

type Interceptor = (name: string, body: (...args: never[]) => unknown, args: never[]) => unknown;

let interceptor: Interceptor | undefined;

/** Sends every later op through `run`, which is how labeled tensors get their meaning. */
export function interceptOps(run: Interceptor): void {
  interceptor = run;
}

/** An argument too many is most often an option in another library's style. */
function refuseSurplus(args: readonly unknown[], expected: number): void {
  const isArrayCallback = Array.isArray(args[2]) && args[2][args[1] as number] === args[0];
  if (isArrayCallback || args.slice(expected).every((arg) => arg === undefined)) return;
  invalid(
    `${args.length} arguments are more than the ${expected} it takes; options go in one object`,
  );
}

/**
 * Makes `body` the public function `name`, whose failures are `DeckleError`s. It takes as many
 * arguments as it declares, or any number if it declares only a rest parameter.
 */
/* @__NO_SIDE_EFFECTS__ */
export function op<F extends (...args: never[]) => unknown>(
  name: string,
  body: F,
  most = body.length || Infinity,
): F {
  const named = (...args: never[]): unknown => {
    try {
      if (args.length > most) refuseSurplus(args, most);
      return interceptor ? interceptor(name, body, args) : body(...args);
    } catch (error) {
      throw publicError(name, error);
    }
  };
  return Object.defineProperty(named, 'name', { value: name }) as F;
}
