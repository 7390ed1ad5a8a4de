import { z } from 'zod';
import { explain } from '../commands/parse.js';
import { ScorebookError } from '../errors/scorebook-error.js';
import { canonical } from '../history/chain.js';
import { holdsReceipt } from '../history/evidence.js';
import { gameIdPattern } from '../history/line.js';
import type { AnyReceipt, JointReceipt, Pin, Receipt } from './report.js';
import { isValidSignature } from './signature.js';

export const receiptVersions = { game: 1, joint: 2, withMembers: 3 } as const;

const hex = (bytes: number): z.ZodString =>
  z.string().regex(new RegExp(`^[0-9a-f]{${bytes * 2}}$`), `must be ${bytes * 2} hexadecimal digits`);
const scores = z.custom<Receipt['scores']>(
  value => typeof value === 'object' && value !== null && Object.values(value).every(Number.isFinite),
  'must give a number for each name',
);
const pin = {
  game: z.string().regex(gameIdPattern, "must be a game's id"),
  revision: z.int().min(0),
  hash: hex(32),
};
const signed = { key: hex(32), signature: hex(64) };
const gameSchema = z.strictObject({ v: z.literal(receiptVersions.game), ...pin, scores, ...signed });
const withMembersSchema = gameSchema.extend({
  v: z.literal(receiptVersions.withMembers),
  members: z.array(z.strictObject(pin)),
});
const jointSchema = z.strictObject({
  v: z.literal(receiptVersions.joint),
  kind: z.enum(['series', 'league']),
  name: z.string(),
  games: z.array(z.strictObject({ ...pin, scores: scores.optional() })).min(1),
  ...signed,
});

/** What a series' or a league's receipt says, as the text that is signed. */
export function jointStatement(facts: Pick<JointReceipt, 'kind' | 'name' | 'games' | 'key'>): string {
  return canonical({ v: receiptVersions.joint, ...facts });
}

/** Every history that a receipt covers. Its subject's comes first. */
export function pinsOf(receipt: AnyReceipt): readonly Pin[] {
  return 'games' in receipt ? receipt.games : [receipt, ...(receipt.members ?? [])];
}

/** Whether the key that a receipt names did sign it. That says nothing of whose key it is. */
export function isSigned({ signature, ...statement }: AnyReceipt): boolean {
  return isValidSignature(canonical(statement), statement.key, signature);
}

/** The receipt that a text or an object holds, unless an audit would reject its form or its signature. */
export function signedReceipt(input: unknown): AnyReceipt | undefined {
  try {
    const receipt = parseReceipt(input);
    return isSigned(receipt) ? receipt : undefined;
  } catch {
    return undefined;
  }
}

export function formatReceipt(receipt: AnyReceipt): string {
  return canonical(receipt);
}

/**
 * Takes a receipt as an object, or as text in which it was pasted: words around it and line breaks in it do no harm.
 */
export function parseReceipt(input: unknown): AnyReceipt {
  const value = typeof input === 'string' ? pastedJson(input) : input;
  const [schema, newest] = formOf(Object(value) as object);
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const version = z.object({ v: z.int().gt(newest) }).safeParse(value).data?.v;
  if (version) throw new ScorebookError('receipt.too-new', `This receipt is in format ${version}: upgrade to read it.`);
  throw new ScorebookError('receipt.unreadable', `This is not a receipt: ${explain(schema, value)}.`);
}

function formOf(receipt: object): [schema: z.ZodType<AnyReceipt>, version: number] {
  if ('games' in receipt) return [jointSchema, receiptVersions.joint];
  return 'members' in receipt ? [withMembersSchema, receiptVersions.withMembers] : [gameSchema, receiptVersions.game];
}

/** As `parseReceipt`, or text with a receipt on each of several lines. One that is cut short is refused, never passed over. */
export function parseReceipts(input: unknown): AnyReceipt[] {
  const lines = typeof input === 'string' ? input.split(/\r\n?|\n/).filter(line => /[{}]/.test(line)) : [];
  return (lines.some(holdsReceipt) ? lines : [input]).map(parseReceipt);
}

export function parseKey(input: string): string {
  const key = hex(32).safeParse(input.trim().toLowerCase());
  if (key.success) return key.data;
  throw new ScorebookError('receipt.unreadable-key', 'A public key is 64 hexadecimal digits.');
}

function pastedJson(text: string): unknown {
  try {
    return JSON.parse(text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1).replace(/[\r\n]/g, ''));
  } catch (cause) {
    throw new ScorebookError('receipt.unreadable', 'This is not a receipt: it holds no whole JSON object.', { cause });
  }
}
