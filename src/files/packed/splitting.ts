import { ScorebookError } from '../../errors/scorebook-error.js';

const [encoder, decoder] = [new TextEncoder(), new TextDecoder('utf-8', { ignoreBOM: true })];
const [quote, backslash, comma, colon] = encoder.encode('"\\,:');
const [openList, closeList, openObject, closeObject] = encoder.encode('[]{}');

// What a value takes in memory once it is parsed, compared with a number.
const numberWeight = 1;
const memberWeight = 4;
const containerWeight = 8;

/** An honest history has more bytes than this for each unit of weight in its columns. */
const bytesPerWeight = 16;
const [alwaysAllowed, mostAllowed] = [2 ** 21, 2 ** 24];

/**
 * The text of each history in a list of columns, found without parsing. Three bytes of JSON can become an object of
 * sixty, so a history is refused as soon as it has more values than a file of `size` plain bytes could need.
 */
export function* historiesIn(text: Uint8Array, size: number, name: string): Iterable<string> {
  const allowed = Math.min(Math.max(size / bytesPerWeight, alwaysAllowed), mostAllowed);
  const between = (from: number, to?: number): string => decoder.decode(text.subarray(from, to));
  let start = text.findIndex(byte => byte === openList) + 1;
  if (between(0, start).trim() !== '[') throw new TypeError('it holds no columns');
  let [depth, weight, isInText] = [0, 0, false];
  for (let at = start; at < text.length; at++) {
    const byte = text[at];
    if (isInText) {
      if (byte === backslash) at++;
      else if (byte === quote) isInText = false;
      continue;
    }
    if (depth === 0 && (byte === comma || byte === closeList)) {
      yield between(start, at);
      [start, weight] = [at + 1, 0];
      if (byte === comma) continue;
      if (between(start).trim() === '') return;
      throw new TypeError('it goes on after its columns');
    }
    if (byte === quote) isInText = true;
    else if (byte === comma) weight += numberWeight;
    else if (byte === colon) weight += memberWeight;
    else if (byte === closeList || byte === closeObject) depth--;
    else if (byte === openList || byte === openObject) [depth, weight] = [depth + 1, weight + containerWeight];
    if (weight > allowed) {
      const message = `${name} has more values in one history than a packed file of its length may hold.`;
      throw new ScorebookError('history.too-large', message);
    }
  }
  throw new RangeError('its columns end too soon');
}
