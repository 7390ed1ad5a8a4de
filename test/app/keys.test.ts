import { existsSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openContainer } from '../../src/container.js';
import { KeyRing } from '../../src/services/access/keys.js';
import { openBook } from '../books.js';
import { scratchFolder } from '../scratch.js';

const keyOf = async (options: object) => (await openBook(options)).publicKey();

test('the secret is made once, for its owner alone, also by programs that start together', async () => {
  const data = join(scratchFolder(), 'data');
  const keys = await Promise.all([keyOf({ data }), keyOf({ data }), keyOf({ data })]);
  expect(new Set([...keys, await keyOf({ data })]).size).toBe(1);
  expect(readdirSync(data).filter(name => name.startsWith('secret'))).toEqual(['secret']);
  expect(statSync(join(data, 'secret')).mode & 0o777).toBe(0o600);
});

test('a given secret gives the same key anywhere, and must be long', async () => {
  const options = { store: ':memory:', secret: 's'.repeat(32) };
  expect(await keyOf(options)).toBe(await keyOf(options));
  await expect(keyOf({ ...options, secret: 's'.repeat(31) })).rejects.toMatchObject({ code: 'secret.too-short' });
});

test('a store refuses another secret, or none, until it is replaced on purpose', async () => {
  const data = scratchFolder();
  const first = await keyOf({ data });
  await expect(keyOf({ data, secret: 's'.repeat(32) })).rejects.toMatchObject({ code: 'secret.mismatch' });
  rmSync(join(data, 'secret'));
  await expect(keyOf({ data })).rejects.toMatchObject({ code: 'secret.mismatch' });

  const { get, close } = await openContainer({ data, replaceSecret: true });
  const { signer } = await get(KeyRing).get();
  await close();
  expect([await keyOf({ data }), signer.key === first]).toEqual([signer.key, false]);
});

test("the library's tokens do not bind a store to a secret, and it gives none without the store's", async () => {
  const opener = { type: 'StartBowling', bowlers: ['A'] } as const;
  const [data, elsewhere] = [scratchFolder(), join(scratchFolder(), 'unused')];
  expect((await (await openBook({ data })).create(opener)).token).toMatch(/^host\./);
  await keyOf({ data, secret: 's'.repeat(32) });
  expect((await (await openBook({ data })).create(opener)).token).toBeUndefined();

  const apart = await openBook({ store: `sqlite:${join(scratchFolder(), 'events.db')}`, data: elsewhere });
  expect((await apart.create(opener)).token).toBeUndefined();
  expect(existsSync(elsewhere)).toBe(false);
});
