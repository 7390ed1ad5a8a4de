import { z } from 'zod';
import type { Origin } from '../../commands/record.js';
import type { Command } from '../../domain/decider.js';
import { vias, type Recorded, type Sender } from '../../domain/history.js';
import { canonical } from '../../history/chain.js';
import { gameIdPattern } from '../../history/line.js';

/** It stops at the first item that is wrong. `z.array` would describe every one, and a small file can hold millions. */
function listOf<Item>(isItem: (value: unknown) => boolean): z.ZodType<Item[]> {
  return z.custom<Item[]>(value => Array.isArray(value) && value.every(isItem));
}

function listLike<Item>(schema: z.ZodType<Item>): z.ZodType<Item[]> {
  return listOf(value => schema.safeParse(value).success);
}

const integers = listOf<number>(Number.isSafeInteger);
const texts = listOf<string>(value => typeof value === 'string');
/** No schema of a command limits these, and a form's text is repeated in every line that has the form. */
const shortText = z.string().max(1000);

/** What many commands have in common: everything but the values of their whole-number fields, named in `fields`. */
const formSchema = z.strictObject({
  body: z.custom<object>(value => typeof value === 'object' && value !== null),
  fields: texts,
  sender: shortText,
  actor: shortText.optional(),
  id: z.boolean(),
  input: z.boolean(),
  follows: z.strictObject({ game: shortText, revision: z.int(), hash: shortText }).optional(),
  via: z.enum(vias).optional(),
  deed: shortText.optional(),
});

/** One game's commands, column by column. Like values stand together, which is what compresses well. */
export const columnsSchema = z.strictObject({
  game: z.string().regex(gameIdPattern),
  kind: z.string(),
  rulesVersion: z.int(),
  hash: z.string(),
  forms: listLike(formSchema),
  form: integers,
  at: integers,
  input: integers,
  ids: texts,
  fields: listLike(z.tuple([z.string(), integers])),
  draws: integers,
});

export type Columns = z.infer<typeof columnsSchema>;
type Form = z.infer<typeof formSchema>;

/** Whether a value goes in a column, where its differences must be exact. Any other value stays in the form. */
function isCount(value: unknown): value is number {
  return typeof value === 'number' && Number.isInteger(value) && value >= 0 && value < 2 ** 48;
}

/** A column holds each number's difference from the one expected: the last that the same sender gave for that field. */
class Expectations {
  readonly #last = new Map<string, number>();

  /** Encodes a value, and expects it next time. */
  difference(sender: string, field: string, value: number, now = 0): number {
    const difference = value - this.value(sender, field, 0, now);
    this.value(sender, field, difference, now);
    return difference;
  }

  /** Decodes a difference, and expects the result next time. A `time` is expected to advance with the wall clock. */
  value(sender: string, field: string, difference: number, now = 0): number {
    const key = `${sender} ${field}`;
    const value = (this.#last.get(key) ?? 0) + difference;
    this.#last.set(key, value);
    return field === 'body.time' ? value + now : value;
  }
}

/** `events` are a whole history that has passed its audit. */
export function toColumns(events: readonly Recorded[], kind: string, rulesVersion: number): Columns {
  const { game = '', hash = '' } = events.at(-1) ?? {};
  const columns: Omit<Columns, 'forms' | 'fields'> = {
    game,
    kind,
    rulesVersion,
    hash,
    form: [],
    at: [],
    input: [],
    ids: [],
    draws: [],
  };
  const forms = new Map<string, number>();
  const fields = new Map<string, number[]>();
  const expected = new Expectations();
  for (const { command, at } of events) {
    if (!command) continue;
    const { body, sender, actor, id, input, follows, via, deed, draws = [] } = command;
    const now = Date.parse(at);
    const entries: [string, unknown][] = Object.entries(body);
    const counts = entries.filter((entry): entry is [string, number] => isCount(entry[1]));
    const form = canonical({
      body: Object.fromEntries(entries.filter(([, value]) => !isCount(value))),
      fields: counts.map(([field]) => field),
      sender,
      actor,
      id: id !== undefined,
      input: input !== undefined,
      follows,
      via,
      deed,
    } satisfies Form);
    if (!forms.has(form)) forms.set(form, forms.size);
    columns.form.push(forms.get(form) ?? 0);
    columns.at.push(expected.difference('', 'at', now));
    if (id !== undefined) columns.ids.push(id);
    if (input !== undefined) columns.input.push(expected.difference(sender, 'input', input));
    for (const draw of draws) columns.draws.push(draw);
    for (const [field, value] of counts) {
      if (!fields.has(field)) fields.set(field, []);
      fields.get(field)?.push(expected.difference(sender, `body.${field}`, value, now));
    }
  }
  return { ...columns, forms: [...forms.keys()].map(form => JSON.parse(form) as Form), fields: [...fields] };
}

/** The commands again. It trusts the columns, which only the last hash can vouch for. */
export function* commandsIn(columns: Columns): Iterable<{ body: Command; origin: Origin; now: number }> {
  const at = columns.at.values();
  const input = columns.input.values();
  const ids = columns.ids.values();
  const fields = new Map(columns.fields.map(([field, values]) => [field, values.values()]));
  const expected = new Expectations();
  for (const index of columns.form) {
    const form = columns.forms[index];
    if (!form) throw new RangeError('a command has no form');
    const sender = form.sender as Sender;
    const now = expected.value('', 'at', next(at));
    const counts = form.fields.map(field => [
      field,
      expected.value(sender, `body.${field}`, next(fields.get(field)), now),
    ]);
    const origin = {
      sender,
      actor: form.actor,
      id: form.id ? next(ids) : undefined,
      input: form.input ? expected.value(sender, 'input', next(input)) : undefined,
      follows: form.follows,
      via: form.via,
      deed: form.deed,
    };
    yield { body: { ...form.body, ...Object.fromEntries(counts) } as Command, origin, now };
  }
}

export function next<Value>(column: Iterator<Value, undefined> | undefined): Value {
  const value = column?.next().value;
  if (value === undefined) throw new RangeError('a column ends too soon');
  return value;
}
