// All that the audit takes from Node. The page's build puts `web/platform.ts` in this file's place.
import { hash } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import { promisify } from 'node:util';
import { brotliDecompress } from 'node:zlib';

/** The hash of a text's UTF-8, in hexadecimal. */
export function sha256(text: string): string {
  return hash('sha256', text);
}

/** Gives the value back once the timers and sockets that are waiting have had their turn. */
export function nextTurn<Value>(value: Value): Promise<Value> {
  return setImmediate(value);
}

/** Rejects Brotli that holds more than `mostBytes`. */
export function decompress(bytes: Uint8Array, mostBytes: number): Promise<Uint8Array> {
  return promisify(brotliDecompress)(bytes, { maxOutputLength: mostBytes });
}
