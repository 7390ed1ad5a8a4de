import { ed25519 } from '@noble/curves/ed25519.js';
import { bytesToNumberLE, concatBytes, equalBytes, hexToBytes } from '@noble/curves/utils.js';
import { sha512 } from '@noble/hashes/sha2.js';

const { Point } = ed25519;
type Point = InstanceType<typeof Point>;

/** Nearly all the receipts of one audit have the same key, and checking a key takes longer than a signature. */
let lastKey: { readonly hex: string; readonly point: Point | undefined } | undefined;

/**
 * The one check of an Ed25519 signature, in Node and in browsers. Libraries differ on odd keys and signatures, and a
 * receipt must hold under whichever a doubter uses, so this takes only what the strictest would: canonical encodings,
 * a key and an R of prime order, and the equation of RFC 8032 without the cofactor.
 */
export function isValidSignature(text: string, key: string, signature: string): boolean {
  if (!/^[0-9a-f]{64}$/.test(key) || !/^[0-9a-f]{128}$/.test(signature)) return false;
  if (lastKey?.hex !== key) lastKey = { hex: key, point: primeOrderPoint(key) };
  const r = hexToBytes(signature.slice(0, 64));
  const s = bytesToNumberLE(hexToBytes(signature.slice(64)));
  if (!lastKey.point || s >= Point.Fn.ORDER) return false;

  const challenge = sha512(concatBytes(r, hexToBytes(key), new TextEncoder().encode(text)));
  const k = bytesToNumberLE(challenge) % Point.Fn.ORDER;
  // Both terms have prime order, so an R with a small-order part, or in another encoding, cannot equal this.
  const expected = Point.BASE.multiplyUnsafe(s).subtract(lastKey.point.multiplyUnsafe(k));
  return !expected.is0() && equalBytes(expected.toBytes(), r);
}

function primeOrderPoint(hex: string): Point | undefined {
  try {
    const point = Point.fromHex(hex, false);
    return point.isTorsionFree() && !point.is0() ? point : undefined;
  } catch {
    return undefined;
  }
}
