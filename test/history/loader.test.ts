import { expect, test } from 'vitest';
import type { EventSchema } from '../../src/history/line.js';
import { observed, type Fold } from '../../src/history/fold.js';
import { load } from '../../src/history/loader.js';
import { sealed } from '../forge.js';

const schema: EventSchema = {
  category: 'game',
  kind: 'sums',
  opener: 'Add',
  firstEvent: 'Added',
  rulesVersion: 1,
  eventTypes: ['Added'],
};

const sums: Fold<{ revision: number; hash: string; sum: number }> = {
  types: [schema],
  initial: () => ({ revision: -1, hash: '', sum: 0 }),
  typeOf: () => schema,
  evolve: ({ sum }, { revision, hash, data }) => ({
    revision,
    hash,
    sum: sum + (data as { terms: number[] }).terms[0],
  }),
};

/** Five lines, of which the third may have other fields. */
const linesWith = (more = {}) =>
  sealed(
    [0, 1, 2, 3, 4].map(revision => {
      const event = { v: 1, game: 'g', revision, type: 'Added', data: { terms: [10 ** revision] } };
      return revision === 2 ? { ...event, ...more } : event;
    }),
  );

/** Gives two lines to a page, and notes where each page that was read began. */
function sourceOf(lines: readonly string[]) {
  const pagesRead: number[] = [];
  async function* read(_: string, from: number) {
    for (let start = from; start < lines.length; start += 2) {
      pagesRead.push(start);
      yield lines.slice(start, start + 2);
    }
  }
  return { read, pagesRead };
}

const five = linesWith();
const third = { revision: 2, hash: JSON.parse(five[2]).hash, sum: 111 };

test.each([
  [undefined, undefined, { revision: 4, sum: 11111 }, [0, 2, 4]],
  [undefined, 0, { revision: 0, sum: 1 }, [0]],
  [undefined, 1, { revision: 1, sum: 11 }, [0]],
  [undefined, 2, { revision: 2, sum: 111 }, [0, 2]],
  [undefined, 9, { revision: 4, sum: 11111 }, [0, 2, 4]],
  [third, undefined, { revision: 4, sum: 11111 }, [3]],
  [third, 2, { revision: 2, sum: 111 }, [3]],
])('from %j until %s it gives %j, and reads no page beyond', async (from, until, state, pagesRead) => {
  const source = sourceOf(five);
  expect(await load(source, 'g', sums, from, until)).toMatchObject(state);
  expect(source.pagesRead).toEqual(pagesRead);
});

test('a stream that does not exist has no state', async () => {
  expect(await load(sourceOf([]), 'g', sums)).toBeUndefined();
});

test.each([
  ['is not JSON', '{', 'history.damaged'],
  ['is out of place', five[3], 'history.damaged'],
  ['was edited', five[2].replace('100', '900'), 'history.damaged'],
  ['cannot be folded', linesWith({ data: {} })[2], 'history.damaged'],
  ['has an unknown type', linesWith({ type: 'Doubled' })[2], 'history.too-new'],
  ['is in a later format', linesWith({ v: 2 })[2], 'history.too-new'],
])('a line that %s is refused, with its revision', async (_, line, code) => {
  await expect(load(sourceOf([...five.slice(0, 2), line]), 'g', sums)).rejects.toMatchObject({
    code,
    message: expect.stringMatching(/revision 2/i),
  });
});

test('the first line after a cached state is checked too', async () => {
  const source = sourceOf(five.with(3, five[3].replace('1000', '9000')));
  await expect(load(source, 'g', sums, third)).rejects.toThrow('damaged at revision 3');
});

test('an observer sees each event between its two states', async () => {
  const seen: number[][] = [];
  const fold = observed(sums, (event, before, after) => seen.push([event.revision, before.sum, after.sum]));
  await load(sourceOf(five), 'g', fold, undefined, 1);
  expect(seen).toEqual([
    [0, 0, 1],
    [1, 1, 11],
  ]);
});
