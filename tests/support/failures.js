import { expect } from '@jest/globals';

/** Expects `call` to throw a DeckleError with this code, whose message matches. */
export function expectFailure(call, code, message = /./) {
  let error;
  try {
    call();
  } catch (thrown) {
    error = thrown;
  }
  expect(error).toMatchObject({
    name: 'DeckleError',
    code,
    message: expect.stringMatching(message),
  });
}
