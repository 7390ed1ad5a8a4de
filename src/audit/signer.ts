import { createPrivateKey, createPublicKey, sign, type KeyObject } from 'node:crypto';
import { promisify } from 'node:util';
import { canonical } from '../history/chain.js';
import { receiptVersions } from './receipt.js';
import type { Receipt } from './report.js';

// An Ed25519 private key in PKCS #8 is these bytes and then its 32-byte seed.
const pkcs8Prefix = Buffer.from('302e020100300506032b657004220420', 'hex');

/** Signs receipts with the key that a 32-byte seed gives. */
export class Signer {
  /** The public key, in hexadecimal. */
  readonly key: string;
  readonly #privateKey: KeyObject;

  constructor(seed: Uint8Array) {
    this.#privateKey = createPrivateKey({ key: Buffer.concat([pkcs8Prefix, seed]), format: 'der', type: 'pkcs8' });
    this.key = createPublicKey(this.#privateKey).export({ format: 'der', type: 'spki' }).subarray(-32).toString('hex');
  }

  sign(facts: Pick<Receipt, 'game' | 'revision' | 'hash' | 'scores' | 'members'>): Receipt {
    const statement = {
      v: facts.members ? receiptVersions.withMembers : receiptVersions.game,
      ...facts,
      key: this.key,
    };
    return { ...statement, signature: sign(null, Buffer.from(canonical(statement)), this.#privateKey).toString('hex') };
  }

  /** Gives the receipt as text. A league's has megabytes, so it is signed in Node's thread pool and never parsed. */
  async signJointly(statement: string): Promise<string> {
    const signature = await promisify(sign)(null, Buffer.from(statement), this.#privateKey);
    // Keys are sorted, so the signature belongs just before `v`.
    const last = statement.lastIndexOf('"v":');
    return `${statement.slice(0, last)}"signature":"${signature.toString('hex')}",${statement.slice(last)}`;
  }
}
