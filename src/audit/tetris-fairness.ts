import type { Recorded, Sender } from '../domain/history.js';
import { backdating, humanLimit, inhumanPace, isBackdated } from '../domain/tetris/conduct.js';
import type { TetrisEvent } from '../domain/tetris/events.js';
import type { Match } from '../domain/tetris/match.js';
import { count } from '../projections/count.js';
import { roughSeconds } from '../projections/tetris/sentences.js';
import { connectionNotes } from './tetris-connections.js';

type Events = readonly Recorded<TetrisEvent>[];

/** A stretch of wall time in which played time did not run, and the revision at which it began. */
interface Halt {
  readonly revision: number;
  readonly ms: number;
}

const mostListed = 10;

const removers: Readonly<Partial<Record<Sender, string>>> = {
  host: 'the host',
  operator: 'the operator',
  local: 'someone with direct access to the store',
};

/** What the rules allow, but someone who judges the result would want to know. */
export function fairnessNotes(events: Events, match: Match): string[] {
  const [first] = events;
  const seed = first?.type === 'MatchHosted' ? first.data.seed : null;
  const paused = pausesIn(events);
  const stalled = stallsIn(events);
  return [
    seed !== null && `The stones come from a seed that the host set (${seed}), so they could be known in advance.`,
    ...removalsIn(events),
    paused.length > 0 && `The match was paused ${describe(paused)}. Players can study their fields in a pause.`,
    stalled.length > 0 &&
      `The clock stood still ${describe(stalled)}, because no server kept it. No stone fell in that time.`,
    ...connectionNotes(events),
    ...inputNotes(match),
  ].filter(note => note !== false);
}

function inputNotes(match: Match): string[] {
  return match.players.flatMap(player => {
    const { name, conduct } = player;
    const pace = inhumanPace(match, player);
    return [
      pace !== undefined &&
        `${name} placed ${pace.stones} stones in ${count(pace.ms / 1000, 'second')}, which is faster than a person can play. The limit is ${humanLimit.stonesPerSecond} a second.`,
      isBackdated(player) &&
        `${name}'s times are backdated throughout: ${conduct.backdatedInputs} of ${conduct.inputs} inputs claim to be ${backdating.ms} ms or more older than their arrival. That gives extra time to react, though a very slow line looks the same.`,
    ].filter(note => note !== false);
  });
}

function removalsIn(events: Events): string[] {
  const notes: string[] = [];
  const turnedAway = new Set<string>();
  const joinedOverNetwork = new Set<string>();
  let sender: Sender = 'local';
  let started = false;
  for (const event of events) {
    sender = event.command?.sender ?? sender;
    started ||= event.type === 'MatchStarted';
    if (event.type === 'PlayerJoined' && sender !== 'local') joinedOverNetwork.add(event.data.player);
    if (event.type !== 'PlayerLeft') continue;

    const { player } = event.data;
    // If a local program also joined the player, its LeaveMatch is that player leaving, and no removal.
    const remover = sender === 'local' && !joinedOverNetwork.has(player) ? undefined : removers[sender];
    if (remover && started) notes.push(`${player} was removed at revision ${event.revision} by ${remover}.`);
    else if (remover) turnedAway.add(player);
  }
  // A lobby may see any number of removals, so they share one note.
  return turnedAway.size > 0
    ? [`Removed from the lobby before the start: ${listed([...turnedAway])}.`, ...notes]
    : notes;
}

function pausesIn(events: Events): Halt[] {
  const turns = events.filter(({ type }) => type === 'MatchPaused' || type === 'MatchResumed');
  // A pause that is taken over or made longer is still one pause.
  const changes = turns.filter(({ type }, nth) => type !== turns[nth - 1]?.type);
  return changes.flatMap(({ type, revision, at }, nth) => {
    const until = (changes[nth + 1] ?? events.at(-1))?.at ?? at;
    return type === 'MatchPaused' ? [{ revision, ms: Date.parse(until) - Date.parse(at) }] : [];
  });
}

/** In play, the wall clock gets ahead of played time only where a deadline went unkept. */
function stallsIn(events: Events): Halt[] {
  const stalls: Halt[] = [];
  let running = false;
  let lag = 0;
  for (const { type, revision, at, command } of events) {
    if (command?.time !== undefined) {
      const now = Date.parse(at) - command.time;
      if (running && now > lag) stalls.push({ revision: revision - 1, ms: now - lag });
      lag = now;
    }
    if (type === 'MatchStarted' || type === 'MatchResumed') running = true;
    if (type === 'MatchPaused' || type === 'MatchEnded' || type === 'GameAbandoned') running = false;
  }
  return stalls;
}

function describe(halts: readonly Halt[]): string {
  const seconds = roughSeconds(halts.reduce((sum, { ms }) => sum + ms, 0));
  const revisions = listed(halts.map(({ revision }) => revision));
  if (halts.length === 1) return `for ${seconds} at revision ${revisions}`;
  return `${halts.length} times, for ${seconds} in all, at revisions ${revisions}`;
}

function listed(items: readonly (string | number)[]): string {
  const more = items.length > mostListed ? ` and ${items.length - mostListed} more` : '';
  return items.slice(0, mostListed).join(', ') + more;
}
