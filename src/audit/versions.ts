// What differs between two versions of one history, in the players' words.
import type { BowlingEvent } from '../domain/bowling/events.js';
import type { BowlingState } from '../domain/bowling/state.js';
import type { Recorded } from '../domain/history.js';
import { canonical } from '../history/chain.js';
import { parseObject } from '../io/json.js';
import { isUnreadable, recognise, type Page } from '../history/line.js';
import { foldEvent, type Fold } from '../history/fold.js';
import { ballChanges, type BallChange } from '../projections/bowling/changes.js';
import { scoresSideBySide, type ScoreChange } from '../projections/changes.js';
import { count } from '../projections/count.js';
import { describePlainly } from '../projections/plain.js';
import { sentenceOf, type Described } from './wording.js';

/** How a history departs from an earlier version of it. */
export interface Departure {
  readonly game: string;
  readonly how: 'gone' | 'cut' | 'rewritten';
  /** Such as "The last 6 balls are gone: Vic had 90 and now has 30." */
  readonly summary: string;
  /** A sentence for each ball or other event that was lost, changed or put in. */
  readonly details: readonly string[];
  readonly scores: readonly ScoreChange[];
  /** The first revision that the versions do not share. */
  readonly revision: number;
}

interface Replay {
  readonly type: Described;
  readonly state: unknown;
}

/** A version as far as it can be replayed. */
interface Version {
  readonly replay: Replay | undefined;
  /** Its events from where the versions part, each with its sentence. */
  readonly rest: readonly { readonly event: Recorded; readonly sentence: string }[];
}

const mostDetails = 50;

/** Undefined if `now` holds all that `was` did. Both begin at revision 0, and `now` may be empty or damaged. */
export function departureOf(types: readonly Described[], game: string, was: Page, now: Page): Departure | undefined {
  const revision = was.findIndex((line, index) => line !== now[index]);
  if (revision < 0) return undefined;
  const how = now.length === 0 ? 'gone' : now.length === revision ? 'cut' : 'rewritten';
  const [before, after] = [versionOf(types, was, revision), versionOf(types, now, revision)];
  const scores = scoresSideBySide(scoresOf(before), scoresOf(after));

  if (how === 'gone') {
    const summary = withScores(`The ${before.replay?.type.category ?? 'game'} is gone`, scores);
    return { game, how, summary, details: [], scores, revision };
  }

  const balls = changedBalls(before, after);
  const isTold = ({ event }: Version['rest'][number]): boolean => balls.length > 0 && event.type === 'BallRolled';
  const lost = onlyIn(before, after).filter(each => !isTold(each));
  // What comes after the earlier version's end may be honest play, so it is not counted as put in.
  const added = onlyIn(after, before).filter(each => !isTold(each) && each.event.revision < was.length);
  const details = [
    ...balls.map(({ sentence }) => sentence),
    ...lost.map(({ sentence }) => `Gone: ${sentence}`),
    ...added.map(({ sentence }) => `Put in: ${sentence}`),
  ];
  const more = details.length > mostDetails ? [`There are ${details.length - mostDetails} more.`] : [];

  const summary = withScores(
    changedTotal(balls, lost, added) ?? headlineOf(how, balls, lost.length, added.length),
    scores,
  );
  return { game, how, summary, details: [...details.slice(0, mostDetails), ...more], scores, revision };
}

/** The same for someone who kept the signed scores and not the history. */
export function departureFromScores(
  types: readonly Described[],
  signed: { readonly game: string; readonly revision: number; readonly scores?: Readonly<Record<string, number>> },
  now: Page,
): Departure {
  const { game, revision } = signed;
  const how = now.length === 0 ? 'gone' : now.length <= revision ? 'cut' : 'rewritten';
  const present = scoresOf(versionOf(types, now, now.length));
  const scores = signed.scores ? scoresSideBySide(new Map(Object.entries(signed.scores)), present) : [];
  const headlines = { gone: 'The game is gone', cut: 'Its end is gone', rewritten: 'Its past was changed' };
  return { game, how, summary: withScores(headlines[how], scores), details: [], scores, revision };
}

function versionOf(types: readonly Described[], lines: Page, parting: number): Version {
  const fold: Fold<Replay, Described> = {
    types,
    initial: type => ({ type, state: type.decider.initial }),
    typeOf: ({ type }) => type,
    evolve: ({ type, state }, event) => ({ type, state: type.decider.evolve(state, event) }),
  };
  const rest: Version['rest'][number][] = [];
  let [replay, isReplayable] = [undefined as Replay | undefined, true];
  for (const [revision, line] of lines.entries()) {
    const event = parseObject(line) as Recorded | undefined;
    if (typeof event?.type !== 'string' || typeof event.data !== 'object' || event.data === null) break;
    const before = replay;
    try {
      if (isReplayable) replay = foldEvent(fold, before, event);
    } catch (error) {
      if (!isUnreadable(error)) throw error;
      isReplayable = false;
    }
    if (revision < parting) continue;
    const earlier = isReplayable && (before ?? fold.initial(recognise(types, event), event));
    const sentence = earlier ? sentenceOf(earlier.type, earlier.state, event) : describePlainly(event);
    rest.push({ event, sentence });
  }
  return { replay, rest };
}

function scoresOf({ replay }: Version): ReadonlyMap<string, number> {
  return replay?.type.decider.scores(replay.state) ?? new Map();
}

/** The events that one version has and the other lacks, wherever they stand. */
function onlyIn(one: Version, other: Version): Version['rest'] {
  const keyOf = ({ type, data }: Recorded): string => canonical({ type, data });
  const unmatched = new Map<string, number>();
  for (const { event } of other.rest) unmatched.set(keyOf(event), (unmatched.get(keyOf(event)) ?? 0) + 1);
  return one.rest.filter(({ event }) => {
    const left = unmatched.get(keyOf(event)) ?? 0;
    unmatched.set(keyOf(event), left - 1);
    return left <= 0;
  });
}

/** Compares the two score sheets box by box. A bowler who was renamed is found by their place on the sheet. */
function changedBalls(before: Version, after: Version): BallChange[] {
  const [was = [], now = []] = [before, after].map(({ replay }) =>
    replay?.type.kind === 'bowling' ? (replay.state as BowlingState).lines : [],
  );
  const unknown = now.map(line => (was.some(({ name }) => name === line.name) ? undefined : line));
  return was.flatMap(({ name, frames }, place) => {
    const present = now.find(line => line.name === name) ?? unknown[place];
    return ballChanges(name, frames, present?.frames ?? []).filter(change => change.was);
  });
}

/** If that is all that differs. */
function changedTotal(balls: readonly BallChange[], ...rests: Version['rest'][]): string | undefined {
  const [was, now] = rests.map(([only, ...more]) => {
    const event = only?.event as Recorded<BowlingEvent> | undefined;
    return event?.type === 'TotalRecorded' && more.length === 0 ? event.data : undefined;
  });
  if (balls.length > 0 || !was || was.bowler !== now?.bowler || was.total === now.total) return undefined;
  return `${was.bowler}'s total was ${was.total} and is now ${now.total}`;
}

function headlineOf(how: 'cut' | 'rewritten', balls: readonly BallChange[], lost: number, added: number): string {
  const [first] = balls;
  const gone = balls.filter(({ now }) => !now).length;
  const changed = balls.length - gone;
  const are = (number: number, noun: string): string => `${count(number, noun)} ${number === 1 ? 'is' : 'are'}`;
  if (how === 'cut' && changed === 0) {
    const [number, noun] = gone > 0 ? [gone, 'ball'] : [lost, 'event'];
    return `The last ${number === 1 ? `${noun} is` : are(number, noun)} gone`;
  }
  if (first && balls.length === 1) return first.sentence.replace(/\.$/, '');
  const parts = [
    changed > 0 && `${are(changed, 'ball')} changed`,
    gone > 0 && `${are(gone, 'ball')} gone`,
    !first && lost > 0 && `${are(lost, 'event')} gone`,
    !first && added > 0 && `${are(added, 'event')} put in`,
  ];
  return parts.filter(Boolean).join(' and ') || 'The order, the times or the senders of its events were changed';
}

function withScores(headline: string, scores: readonly ScoreChange[]): string {
  const moved = scores
    .filter(({ was, now }) => was !== null && was !== now)
    .map(({ name, was, now }) => `${name} had ${was}${now === null ? '' : ` and now has ${now}`}`);
  return moved.length > 0 ? `${headline}: ${moved.join('; ')}.` : `${headline}.`;
}
