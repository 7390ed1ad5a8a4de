import { count } from '../count.js';
import { isGameStep, isSigned, type RecordedDeed } from './deeds.js';
import type { GameRecord, GameRecords } from './game-record.js';
import { describeLeague } from './sentences.js';
import type { Score, Step } from './steps.js';
import type { LeagueAmendment } from './view.js';

const mostTold = 4;
const mostGames = 200;

/** One bowler's changed games of one night. */
interface Night {
  readonly name: string;
  readonly week: number;
  /** By the number of the game. */
  readonly games: Map<number, { was: Score; now: Score }>;
}

/** A deed as the record shows it. */
export function entryOf(deed: RecordedDeed, games: GameRecords): LeagueAmendment {
  const signed = deed.steps.filter(step => isSigned(step, games));
  const { stream, revision, author } = (signed[0] ?? deed.steps[0]) as Step;
  const times = deed.steps.map(({ at }) => at).sort();
  return {
    stream,
    revision,
    at: times.at(-1) ?? '',
    startedAt: times[0] ?? '',
    by: signed.find(step => step.signed?.by)?.signed?.by ?? null,
    ...author,
    reason: signed[0]?.signed?.reason ?? '',
    sentence: sentenceOf(deed, signed, games),
    games: [...deed.places.keys()].slice(0, mostGames),
  };
}

function sentenceOf(deed: RecordedDeed, steps: readonly Step[], games: GameRecords): string {
  const signed = steps.flatMap(step => step.signed ?? []);
  const [first] = signed;
  const isRelease = deed.steps.some(
    step => !isGameStep(step) && step.event.type === 'GamesReleased' && steps.includes(step),
  );
  // The sentences of a void and of its undoing speak of "the game", and a league has many.
  const namesNoGame = deed.steps.some(step => isGameStep(step) && (step.voids || step.reinstates));
  if (first && signed.length === 1 && deed.newcomers.length === 0 && !isRelease && !namesNoGame) {
    const place = deed.places.get(steps.find(step => step.signed)?.stream ?? '');
    return place ? `Week ${place.week}, game ${place.placement.number}. ${first.sentence}` : first.sentence;
  }

  const nights = nightsIn(deed, games, isRelease);
  const scores = shortened(nights.map(describeNight), 'more bowler').join('; ');
  if (first && nights.length > 0)
    return `${signed.find(({ by }) => by)?.by ?? 'A correction'} changes ${scores}: ${first.reason}`;
  if (first) return shortened([...new Set(signed.map(({ sentence }) => sentence))], 'more change').join(' ');
  const isNew =
    !deed.steps.some(step => isGameStep(step) && step.rewrites) &&
    nights.every(night => [...night.games.values()].every(({ was }) => was === null));
  if (nights.length > 0) return `${isNew ? 'Scores come in late' : 'Scores change, with no reason given'}: ${scores}.`;
  const own = deed.steps.flatMap(step => (isGameStep(step) ? [] : describeLeague(step.event)));
  return shortened(own, 'more change').join(' ') || 'A game that was over is scored further, with no reason given.';
}

function nightsIn({ steps, places, newcomers }: RecordedDeed, games: GameRecords, isRelease: boolean): Night[] {
  const nights = new Map<string, Night>();
  function note(game: string, name: string, was: Score, now: Score): void {
    const { week, placement } = places.get(game) ?? {};
    if (week === undefined || !placement) return;
    const key = `${week} ${placement.lines.find(line => line.name === name)?.team ?? placement.lines[0]?.team} ${name}`;
    const night: Night = nights.get(key) ?? { name, week, games: new Map() };
    nights.set(key, night);
    night.games.set(placement.number, {
      was: night.games.has(placement.number) ? (night.games.get(placement.number)?.was ?? null) : was,
      now,
    });
  }

  const at = steps[0]?.at ?? '';
  const corrections = steps.filter(isGameStep);
  const released = steps.flatMap(step =>
    isRelease && !isGameStep(step) && step.event.type === 'GamesReleased' ? step.event.data.games : [],
  );
  for (const { stream, scores } of corrections) for (const { name, was, now } of scores) note(stream, name, was, now);
  for (const game of released.filter(each => !corrections.some(({ stream }) => stream === each)))
    for (const [name, score] of scoresAt(games.get(game), at)) note(game, name, score, null);
  for (const game of newcomers)
    for (const [name, score] of scoresAt(games.get(game), at)) note(game, name, null, score);

  for (const night of nights.values())
    for (const [number, { was, now }] of night.games) if (was === now) night.games.delete(number);
  return [...nights.values()]
    .filter(night => night.games.size > 0)
    .sort((a, b) => a.week - b.week || a.name.localeCompare(b.name, 'en'));
}

/** A game's scores by name, found by undoing its later steps. */
function scoresAt(record: GameRecord | undefined, at: string): Map<string, Score> {
  const scores = new Map<string, Score>();
  for (const { name, kind, finished, score } of record?.lines ?? [])
    scores.set(name, record?.abandoned || !finished ? null : kind === 'absent' || kind === 'vacant' ? kind : score);
  for (const step of record?.steps.filter(each => each.at > at).reverse() ?? [])
    for (const { name, was } of step.scores) scores.set(name, was);
  return scores;
}

function describeNight({ name, week, games }: Night): string {
  const inOrder = [...games].sort(([a], [b]) => a - b);
  const list = (scores: readonly Score[]): string =>
    scores.every(score => score === null) ? 'no score' : scores.map(score => score ?? 'no score').join(', ');
  const which = `${games.size === 1 ? 'game' : 'games'} ${list(inOrder.map(([number]) => number))}`;
  return `${name}'s ${which} of week ${week} from ${list(inOrder.map(([, { was }]) => was))} to ${list(inOrder.map(([, { now }]) => now))}`;
}

function shortened(items: readonly string[], noun: string): readonly string[] {
  return items.length > mostTold + 1
    ? [...items.slice(0, mostTold), `and ${count(items.length - mostTold, noun)}`]
    : items;
}
