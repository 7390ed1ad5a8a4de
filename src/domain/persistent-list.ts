/**
 * A list that is never changed in place, in which adding or replacing an entry copies only a path through a binary
 * tree. An array would be copied whole for each event, and so make a long history's replay quadratic.
 */
export interface PersistentList<Entry> {
  readonly length: number;
  readonly root?: Node<Entry>;
}

interface Node<Entry> {
  readonly entry?: Entry;
  readonly odd?: Node<Entry>;
  readonly even?: Node<Entry>;
}

export const emptyList: PersistentList<never> = { length: 0 };

/** Entries are numbered from 1. A number's binary digits, the lowest first, are its path from the root. */
export function entryAt<Entry>({ root }: PersistentList<Entry>, number: number): Entry | undefined {
  let node = root;
  let rest = number;
  for (; node && rest > 1; rest = Math.floor(rest / 2)) node = node[sideOf(rest)];
  return rest === 1 ? node?.entry : undefined;
}

/** Replaces the entry with this number, or adds one if the number is the length plus 1. */
export function withEntry<Entry>(
  { length, root }: PersistentList<Entry>,
  number: number,
  entry: Entry,
): PersistentList<Entry> {
  const put = (node: Node<Entry> | undefined, rest: number): Node<Entry> =>
    rest > 1 ? { ...node, [sideOf(rest)]: put(node?.[sideOf(rest)], Math.floor(rest / 2)) } : { ...node, entry };
  return { length: Math.max(length, number), root: put(root, number) };
}

// Cached, because a match's view is built thousands of times between two changes to its disputes.
const listed = new WeakMap<PersistentList<unknown>, readonly unknown[]>();

export function entriesOf<Entry>(list: PersistentList<Entry>): readonly Entry[] {
  if (list.length === 0) return [];
  const entries = listed.get(list) ?? Array.from({ length: list.length }, (_, index) => entryAt(list, index + 1));
  listed.set(list, entries);
  return entries as readonly Entry[];
}

function sideOf(number: number): 'odd' | 'even' {
  return number % 2 === 1 ? 'odd' : 'even';
}
