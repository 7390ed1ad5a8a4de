// A browser's stand-in for `io/platform.ts`. Its own cryptography is missing on plain HTTP, which is what a bowling
// centre's network has.
import { sha256 as digest } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { decompress as brotliDecompress } from 'brotli/decompress';
import type * as node from '../io/platform.js';

const encoder = new TextEncoder();
/** A new array for each line would cost as much as hashing it. */
const scratch = new Uint8Array(64 * 1024);
const mostBytesPerCharacter = 3;

export const sha256: typeof node.sha256 = text => {
  const fits = text.length * mostBytesPerCharacter <= scratch.length;
  const bytes = fits ? scratch.subarray(0, encoder.encodeInto(text, scratch).written) : encoder.encode(text);
  return bytesToHex(digest(bytes));
};

/** The audit has a worker to itself, so nothing is waiting. */
export const nextTurn: typeof node.nextTurn = async value => value;

export const decompress: typeof node.decompress = async (bytes, mostBytes) => {
  const plain = brotliDecompress(bytes);
  if (plain.length > mostBytes) throw new RangeError('it holds more than its header says');
  return plain;
};
