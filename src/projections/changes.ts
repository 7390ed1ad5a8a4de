// What differs between two revisions of a game. As for a league, nothing here knows what was done: it compares two views.
import type { Status } from '../domain/history.js';
import { isObject, sameJson } from '../io/json.js';
import { valueInWords } from './count.js';
import { inWords, type PlainView } from './plain.js';
import type { GameView } from './projection.js';

/** One thing that differs between two revisions of a game. */
export interface GameChange {
  /** `player` is someone who has come or gone, or a line that has another name. `detail` is any other `field`. */
  readonly figure: 'player' | 'ball' | 'score' | 'detail' | 'dispute' | 'status';
  /** The bowler or player, as the later revision calls them. Null for the game as a whole. */
  readonly name: string | null;
  /** A ball's place, from 1. */
  readonly frame?: number;
  readonly ball?: number;
  /** A detail's name in the view. In a game of your own it is a path, such as `players.0.throws.2`. */
  readonly field?: string;
  /** The values as the views have them. Null where there is none. */
  readonly was: unknown;
  readonly now: unknown;
  /** Such as `Pat's second ball in frame 7 was 2 and is now 3.` */
  readonly sentence: string;
}

/** A line's name before and after an event. */
export interface Rename {
  readonly from: string;
  readonly to: string;
}

/** One name's score in each of two versions. It is null in a version that lacks the name. */
export interface ScoreChange {
  readonly name: string;
  readonly was: number | null;
  readonly now: number | null;
}

/** What a player calls some fields of a view. */
export type FieldNames<View> = { readonly [Field in keyof View]?: string };

const statusWords: Readonly<Record<Status, string>> = {
  waiting: 'waiting',
  playing: 'in play',
  paused: 'paused',
  over: 'over',
  abandoned: 'abandoned',
};

/** What may differ in every kind of game: its disputes and its status. */
export function officialChanges(before: GameView, after: GameView): GameChange[] {
  const changes: GameChange[] = [];
  for (const [index, now] of after.disputes.entries()) {
    const was = before.disputes[index] ?? null;
    if (was?.status === now.status) continue;
    const which = `${now.by}'s dispute ${now.dispute} over the score of ${now.against}`;
    const sentence = was ? `${which} was open and is now ${now.status}.` : `${which} is new, and is ${now.status}.`;
    changes.push({ figure: 'dispute', name: now.against, was, now, sentence });
  }
  const [was, now] = [before.status, after.status];
  const sentence = `The game was ${statusWords[was]} and is now ${statusWords[now]}.`;
  return was === now ? changes : [...changes, { figure: 'status', name: null, was, now, sentence }];
}

export function scoresSideBySide(was: ReadonlyMap<string, number>, now: ReadonlyMap<string, number>): ScoreChange[] {
  const names = new Set([...was.keys(), ...now.keys()]);
  return [...names].map(name => ({ name, was: was.get(name) ?? null, now: now.get(name) ?? null }));
}

/** Null is the score of someone who is not in the game. */
export function scoreChanges({ name, was, now }: ScoreChange): GameChange[] {
  const changes: GameChange[] = [];
  if (now === null) return [{ figure: 'player', name, was: name, now, sentence: `${name} is no longer in the game.` }];
  if (was === null) changes.push({ figure: 'player', name, was, now: name, sentence: `${name} is new in the game.` });
  const sentence = was === null ? `${name} has ${now}.` : `${name} had ${was} and now has ${now}.`;
  return (was ?? 0) === now ? changes : [...changes, { figure: 'score', name, was, now, sentence }];
}

/** `name` is the player whose fields they are, or null for the game's. */
export function detailChanges<View>(
  name: string | null,
  before: View,
  after: View,
  names: FieldNames<View>,
): GameChange[] {
  return (Object.keys(names) as (keyof View & string)[]).flatMap(field =>
    detailChange(name, field, `${name === null ? 'The' : `${name}'s`} ${names[field]}`, before[field], after[field]),
  );
}

function detailChange(name: string | null, field: string, words: string, was: unknown, now: unknown): GameChange[] {
  if (sameJson(was ?? null, now ?? null)) return [];
  const sentence = `${words} went from ${shown(was)} to ${shown(now)}.`;
  return [{ figure: 'detail', name, field, was: was ?? null, now: now ?? null, sentence }];
}

function shown(value: unknown): string {
  if (Array.isArray(value)) return value.map(shown).join(', ') || 'none';
  if (isObject(value))
    return `(${Object.entries(value)
      .map(([key, each]) => `${inWords(key)} ${shown(each)}`)
      .join(', ')})`;
  return valueInWords(value as Parameters<typeof valueInWords>[0]) || 'none';
}

/** For a game of a program's own: its scores, and whatever its definition adds to the view. */
export function changesPlainly(before: PlainView, after: PlainView): GameChange[] {
  const scores = scoresSideBySide(new Map(Object.entries(before.scores)), new Map(Object.entries(after.scores)));
  const place = { path: [], name: null, words: '', players: new Set(scores.map(({ name }) => name)) };
  return [...nestedChanges(place, ownFields(before), ownFields(after)), ...scores.flatMap(scoreChanges)];
}

function ownFields(view: PlainView): object {
  const { revision: _revision, at: _at, status: _status, disputes: _disputes, scores: _scores, ...own } = view;
  return own;
}

/** Where in a view a value is. Once the path has led to a player, the words begin afresh with their name. */
interface Place {
  readonly path: readonly string[];
  readonly name: string | null;
  readonly words: string;
  readonly players: ReadonlySet<string>;
}

function nestedChanges(place: Place, was: unknown, now: unknown): GameChange[] {
  const { path, name, words, players } = place;
  if (!isObject(was) || !isObject(now) || Array.isArray(was) !== Array.isArray(now)) {
    const what = `${name === null ? 'The' : `${name}'s`} ${words || inWords(path.at(-2) ?? '')}`;
    return detailChange(name, path.join('.'), what, was, now);
  }
  return [...new Set([...Object.keys(was), ...Object.keys(now)])].flatMap(key => {
    const [earlier, later] = [was, now].map(each => (Object.hasOwn(each, key) ? each[key] : undefined));
    const isList = Array.isArray(now);
    const player = isList ? nameInBoth(earlier, later) : key;
    const inner =
      player !== undefined && players.has(player)
        ? { name: player, words: '' }
        : { words: isList ? itemInWords(words, Number(key) + 1) : `${words} ${inWords(key)}`.trim() };
    return nestedChanges({ ...place, path: [...path, key], ...inner }, earlier, later);
  });
}

function nameInBoth(was: unknown, now: unknown): string | undefined {
  const [earlier, later] = [was, now].map(item => isObject(item) && (item.name ?? item.player ?? item.bowler));
  return typeof later === 'string' && earlier === later ? later : undefined;
}

/** The third of `frames` is `frame 3`. Where the list has no plain plural, it is `entry 3` of that. */
function itemInWords(list: string, number: number): string {
  if (/[^aeiosu]s$|[^ihsx]es$/.test(list)) return `${list.slice(0, -1)} ${number}`;
  return list === '' ? `entry ${number}` : `${list} (entry ${number})`;
}
