import { isRefusal, type Command } from '../domain/decider.js';
import { formatVersion, inputOwner, type Recorded, type RecordedCommand } from '../domain/history.js';
import { refused } from '../errors/scorebook-error.js';
import { seal } from '../history/chain.js';
import { playedTime, type AggregateState } from './aggregate.js';
import { judge } from './judge.js';

export type Origin = Pick<RecordedCommand, 'sender' | 'actor' | 'id' | 'input' | 'follows' | 'via' | 'deed'>;

/** All that a command's lines depend on, beside the game and the command. */
interface Surroundings {
  readonly now: number;
  readonly chance: (bound: number) => number;
}

/** Decides a command, adds its events to `lines`, and returns the game after them. It throws a refusal. */
export function record(
  aggregate: AggregateState,
  body: Command,
  { sender, actor, id, input, follows, via, deed }: Origin,
  { now, chance }: Surroundings,
  lines: string[],
): AggregateState {
  const { game, rulebook, ids } = aggregate;
  const time = playedTime(aggregate, now);
  const draws: number[] = [];
  const draw = (bound: number): number => {
    const drawn = chance(bound);
    draws.push(drawn);
    return drawn;
  };
  const events = judge(rulebook, aggregate.state, body, sender, { time, draw });
  if (isRefusal(events)) throw refused(events);
  if (events.length === 0) return aggregate;

  const wall = Math.max(now, aggregate.at);
  const at = isoTimeOf(wall);
  // In the order of the line, which then has less to sort.
  let command: RecordedCommand | undefined = {
    actor,
    body,
    deed,
    draws: draws.length > 0 ? draws : undefined,
    events: events.length,
    follows,
    id,
    input,
    sender,
    time: rulebook.pace ? time : undefined,
    via,
  };
  // A history sorts an object's keys. Settings, disputes and rulings go into a state whole, and from there into
  // snapshots and views, so they are folded as a replay would meet them. Moves and balls are spared the cost.
  const isKeptWhole = aggregate.revision < 0 || 'by' in body || rulebook.category === 'league';
  let { state, revision, hash } = aggregate;
  for (const event of events) {
    revision += 1;
    const recorded = { at, command, data: event.data, game, revision, type: event.type, v: formatVersion };
    const sealed = seal(hash, recorded);
    lines.push(sealed.line);
    hash = sealed.hash;
    state = rulebook.decider.evolve(state, isKeptWhole ? (JSON.parse(sealed.line) as Recorded) : recorded);
    command = undefined;
  }
  const inputs =
    input === undefined ? aggregate.inputs : { ...aggregate.inputs, [inputOwner({ sender, actor })]: input };
  return { game, rulebook, state, revision, hash, createdAt: aggregate.createdAt || at, at: wall, time, inputs, ids };
}

let lastTime = { ms: NaN, text: '' };

/** The commands of one group commit mostly share a millisecond, and writing a date is slow. */
function isoTimeOf(ms: number): string {
  if (ms !== lastTime.ms) lastTime = { ms, text: new Date(ms).toISOString() };
  return lastTime.text;
}
