import { createPublicKey, verify } from 'node:crypto';
import { brotliCompressSync } from 'node:zlib';
import { ED25519_TORSION_SUBGROUP, ed25519 } from '@noble/curves/ed25519.js';
import { bytesToHex, bytesToNumberLE, concatBytes, numberToBytesLE } from '@noble/curves/utils.js';
import { sha512 } from '@noble/hashes/sha2.js';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { signedReceipt } from '../../src/audit/receipt.js';
import { Signer } from '../../src/audit/signer.js';
import { canonical } from '../../src/history/chain.js';
import * as node from '../../src/io/platform.js';
import * as browser from '../../src/web/platform.js';
import { rounds } from '../effort.js';

const { Point } = ed25519;
const order = Point.Fn.ORDER;
const facts = { game: 'a', revision: 3, hash: '0'.repeat(64), scores: { Zoë: 110 } };
const smallOrder = ED25519_TORSION_SUBGROUP.map(hex => Point.fromHex(hex)).filter(point => !point.is0());

/** A receipt from a signer who chooses their own nonce, and may add small-order parts to R and to the key. */
function craft({ secret = 1234567n, nonce = 7654321n, inR = Point.ZERO, inKey = Point.ZERO, addedToS = 0n } = {}) {
  const key = Point.BASE.multiplyUnsafe(secret).add(inKey).toBytes();
  const r = Point.BASE.multiplyUnsafe(nonce).add(inR).toBytes();
  const statement = { v: 1, ...facts, key: bytesToHex(key) };
  const k = bytesToNumberLE(sha512(concatBytes(r, key, Buffer.from(canonical(statement)))));
  const s = numberToBytesLE(((nonce + k * secret) % order) + addedToS, 32);
  return { ...statement, signature: bytesToHex(concatBytes(r, s)) };
}

function opensslTakes({ signature, ...statement }: { signature: string; key: string }) {
  const x = Buffer.from(statement.key, 'hex').toString('base64url');
  const key = createPublicKey({ key: { kty: 'OKP', crv: 'Ed25519', x }, format: 'jwk' });
  return verify(null, Buffer.from(canonical(statement)), key, Buffer.from(signature, 'hex'));
}

test('what a store signs is taken, and not with any bit of its signature changed', () => {
  fc.assert(
    fc.property(fc.uint8Array({ minLength: 32, maxLength: 32 }), fc.nat(511), (seed, bit) => {
      const receipt = new Signer(seed).sign(facts);
      expect(signedReceipt(JSON.stringify(receipt))).toEqual(receipt);
      const changed = Buffer.from(receipt.signature, 'hex');
      changed[bit >> 3]! ^= 1 << (bit % 8);
      expect(signedReceipt({ ...receipt, signature: changed.toString('hex') })).toBeUndefined();
    }),
    { numRuns: rounds(15) },
  );
});

test('a receipt is refused in upper case, with an extra field, or with other scores', () => {
  const receipt = craft();
  expect([opensslTakes(receipt), signedReceipt(receipt)]).toEqual([true, receipt]);
  expect(signedReceipt({ ...receipt, signature: receipt.signature.toUpperCase() })).toBeUndefined();
  expect(signedReceipt({ ...receipt, note: 'Hello' })).toBeUndefined();
  expect(signedReceipt({ ...receipt, scores: { Zoë: 300 } })).toBeUndefined();
});

test('an R with a small-order part is refused, as OpenSSL does and a cofactored check does not', () => {
  for (const inR of smallOrder) {
    const receipt = craft({ inR });
    const { signature, ...statement } = receipt;
    const [bytes, key] = [Buffer.from(signature, 'hex'), Buffer.from(receipt.key, 'hex')];
    expect(ed25519.verify(bytes, Buffer.from(canonical(statement)), key)).toBe(true);
    expect([opensslTakes(receipt), signedReceipt(receipt)]).toEqual([false, undefined]);
  }
});

test('so is whatever else some library refuses: a weak key, a neutral R, and an S that is not reduced', () => {
  const weak = smallOrder.flatMap(inKey => [craft({ inKey }), craft({ inKey, secret: 0n })]);
  const odd = [...weak, craft({ secret: 0n }), craft({ nonce: 0n }), craft({ addedToS: order })];
  expect(odd.filter(signedReceipt)).toEqual([]);
});

test("a browser's hashes and decompression are Node's", async () => {
  const long = ['€'.repeat(21_845), '€'.repeat(21_846), 'x'.repeat(100_000)];
  for (const text of ['', 'Zoë 🎳', 'half \ud83c a pair', ...long])
    expect(browser.sha256(text)).toBe(node.sha256(text));

  const plain = Buffer.from(`the information about ${Array.from({ length: 3000 }, (_, n) => n ** 3).join()}`);
  const packed = brotliCompressSync(plain);
  for (const { decompress } of [node, browser]) {
    expect(plain.equals(await decompress(packed, plain.length))).toBe(true);
    await expect(decompress(packed, plain.length - 1)).rejects.toThrow();
    await expect(decompress(packed.subarray(0, 500), plain.length)).rejects.toThrow();
  }
});
