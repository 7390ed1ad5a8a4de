// All that someone without the store's secret can do to evidence.
import fc from 'fast-check';
import { formatReceipt, jointStatement } from '../../src/audit/receipt.js';
import type { AnyReceipt } from '../../src/audit/report.js';
import { Signer } from '../../src/audit/signer.js';
import { fileOf, forge, parseHistory } from '../forge.js';

export interface Evidence {
  histories: string[];
  receipts: AnyReceipt[];
}

/** Every export and every receipt that the store ever gave out, of whatever subject. */
export type Loot = Readonly<Evidence>;

export const textOf = ({ histories, receipts }: Evidence) =>
  histories.join('') + receipts.map(receipt => `${formatReceipt(receipt)}\n`).join('');

const ownKey = new Signer(new Uint8Array(32).fill(7));
const pick = <Item>(items: readonly Item[], at: number) => items[at % items.length]!;
const idOf = (history: string) => parseHistory(history)[0].game;

interface Choice {
  /** Which history or receipt, which event or other item, and a third number where one is needed. */
  which: number;
  at: number;
  by: number;
  rehash: boolean;
}

type Events = ReturnType<typeof parseHistory>;
type Trick = (evidence: Evidence, choice: Choice, loot: Loot) => unknown;

/** Most of what matters is at the end of a history, so events are counted from there. */
const onEvents =
  (change: (events: Events, at: number, by: number) => unknown): Trick =>
  ({ histories }, { which, at, by, rehash }) => {
    if (histories.length === 0) return;
    const events = parseHistory(pick(histories, which));
    change(events, events.length - 1 - (at % events.length), by);
    const text = fileOf(events).toString();
    if (events.length > 0) histories[which % histories.length] = rehash ? forge(text, () => {}).toString() : text;
  };

function editFigure(events: Events, at: number, by: number, inCommand: boolean) {
  const field = (event: Events[number]) => ['pins', 'total', 'points'].find(each => each in event.data);
  const scoring = events.filter(field);
  if (scoring.length === 0) return;
  const event = pick(scoring, at);
  const name = field(event)!;
  event.data[name] = Math.abs(event.data[name] + (by % 2 ? 1 : -1) * (1 + (by % 3)));
  if (inCommand && event.command && name in event.command.body) event.command.body[name] = event.data[name];
}

const tricks: Record<string, Trick> = {
  'edit an event': onEvents((events, at, by) => editFigure(events, at, by, false)),
  'edit an event and its command': onEvents((events, at, by) => editFigure(events, at, by, true)),
  'spoil a field': onEvents((events, at, by) => {
    const { data } = events[at];
    data[pick([...Object.keys(data), 'extra'], by)] = pick([1e9, -1, null, 'x', [], {}], by >> 2);
  }),
  'drop an event': onEvents((events, at) => events.splice(at, 1)),
  'cut the end': onEvents((events, at) => events.splice(at)),
  'repeat an event': onEvents((events, at) => events.push({ ...events[at], at: events.at(-1).at })),
  'reorder events': onEvents((events, at, by) => events.splice(by % events.length, 0, ...events.splice(at, 1))),
  'put in an older or newer export': ({ histories }, { which, at }, loot) => {
    if (histories.length === 0) return;
    const game = idOf(pick(histories, which));
    const versions = loot.histories.filter(history => idOf(history) === game);
    histories[which % histories.length] = pick(versions, at);
  },
  'put in the newest export, whose end nobody signed': ({ histories }, { which }, loot) => {
    if (histories.length === 0) return;
    const game = idOf(pick(histories, which));
    histories[which % histories.length] = loot.histories.findLast(history => idOf(history) === game)!;
  },
  'add the newest export of a game': ({ histories }, { at }, loot) =>
    histories.push(pick(loot.histories.slice(-4), at)),
  "pass another game's events off as this one's": ({ histories }, { which, at }, loot) => {
    if (histories.length === 0) return;
    const game = idOf(pick(histories, which));
    const renamed = forge(pick(loot.histories, at), events => events.forEach(event => (event.game = game)));
    histories[which % histories.length] = renamed.toString();
  },
  'add a game': ({ histories }, { which, at }, loot) =>
    histories.splice(which % (histories.length + 1), 0, pick(loot.histories, at)),
  'drop a game': ({ histories }, { which }) => histories.splice(which % histories.length, 1),
  'remove the receipts': evidence => (evidence.receipts = []),
  'swap the receipts': (evidence, { at }, loot) => (evidence.receipts = [pick(loot.receipts, at)]),
  'add a receipt': ({ receipts }, { at }, loot) => receipts.push(pick(loot.receipts, at)),
  "put in a game with a receipt of that game's own": ({ histories, receipts }, { at }, loot) => {
    const receipt = pick(
      loot.receipts.filter(each => 'game' in each),
      at,
    );
    const history = loot.histories.find(each => parseHistory(each).at(-1).hash === receipt.hash)!;
    const place = histories.findIndex(each => idOf(each) === receipt.game);
    histories[place < 0 ? histories.length : place] = history;
    receipts.push(receipt);
  },
  'sign it all with another key': async (evidence, { by, rehash }, loot) => {
    const games = evidence.histories.map(history => {
      const { game, revision, hash } = parseHistory(history).at(-1);
      return { game, revision, hash };
    });
    const kind = games[0]?.game.startsWith('league-') ? 'league' : 'series';
    const key = by % 2 ? ownKey.key : loot.receipts[0]!.key;
    const receipt = JSON.parse(await ownKey.signJointly(jointStatement({ kind, name: 'Thursday', games, key })));
    evidence.receipts = [...(rehash ? [] : evidence.receipts), receipt];
  },
  'edit a receipt to fit': ({ histories, receipts }, { which }) => {
    const receipt = receipts.length > 0 && pick(receipts, which);
    for (const pin of receipt ? ('games' in receipt ? receipt.games : [receipt]) : []) {
      const history = histories.find(each => idOf(each) === pin.game);
      const { revision, hash } = history ? parseHistory(history).at(-1) : pin;
      Object.assign(pin, { revision, hash });
    }
  },
};

export const forgeries = fc.array(
  fc.record({
    trick: fc.constantFrom(...Object.keys(tricks)),
    which: fc.nat(20),
    at: fc.nat(400),
    by: fc.nat(23),
    rehash: fc.boolean(),
  }),
  { minLength: 1, maxLength: 3 },
);

export async function forged(honest: Evidence, steps: readonly (Choice & { trick: string })[], loot: Loot) {
  const [evidence, copy] = [structuredClone(honest), structuredClone(loot)];
  for (const { trick, ...choice } of steps) await tricks[trick]!(evidence, choice, copy);
  return evidence;
}
