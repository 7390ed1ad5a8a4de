// The rules of a knock-out cup. They decide who meets whom, and know of a set only its game's id and its winner.
import { defineGame, nameSchema, namesSchema, refuse, z, type Decision } from 'scorebook/rules';

const set = z.int().min(1);
const schemas = [
  // The host sends these two. The players are listed by seed, the strongest first.
  z.strictObject({
    type: z.literal('DrawCup'),
    title: nameSchema,
    players: namesSchema.min(2).max(64),
    firstTo: z.int().min(1).max(9),
  }),
  z.strictObject({ type: z.literal('VoidSet'), set, reason: z.string().trim().min(1).max(200) }),
  // The workflow sends these.
  z.strictObject({ type: z.literal('RecordGame'), set, game: z.string().max(64) }),
  z.strictObject({ type: z.literal('RecordWinner'), set, winner: nameSchema.nullable(), isWalkover: z.boolean() }),
];

type Command = z.output<(typeof schemas)[number]>;

type Event =
  | { type: 'CupDrawn'; data: { title: string; firstTo: number; draw: (string | null)[] } }
  | { type: 'SetCalled'; data: { set: number; tie: number; players: string[] } }
  | { type: 'SetOpened'; data: { set: number; game: string } }
  | { type: 'SetWon'; data: { set: number; winner: string; isWalkover: boolean } }
  | { type: 'SetReopened'; data: { set: number } }
  | { type: 'SetVoided'; data: { set: number; reason: string } };

/** One try at a tie. If it is voided, the tie gets another. */
export interface CupSet {
  readonly set: number;
  readonly tie: number;
  readonly players: readonly string[];
  /** The first game of its series. */
  readonly game: string | null;
  readonly winner: string | null;
  readonly isWalkover: boolean;
  readonly isVoid: boolean;
}

/** Tie 1 is the final, and the winners of ties 2n and 2n + 1 meet in tie n. The numbers after the ties are the draw's lines. */
export interface State {
  readonly title: string;
  readonly firstTo: number;
  /** The first round from top to bottom, with null for a bye. */
  readonly draw: readonly (string | null)[];
  readonly sets: readonly CupSet[];
}

/** Seeds in the order of the draw, such as 1 4 2 3, so that the strongest meet last and get the byes. */
function seedOrder(players: number, seeds = [1]): number[] {
  if (seeds.length >= players) return seeds;
  const doubled = seeds.flatMap(seed => [seed, 2 * seeds.length + 1 - seed]);
  return seedOrder(players, doubled);
}

export function setAt({ sets }: State, tie: number): CupSet | undefined {
  return sets.find(each => each.tie === tie && !each.isVoid);
}

/** Who meets in a tie: a name, null for a bye, or undefined while that is open. */
export function sidesOf(state: State, tie: number): (string | null | undefined)[] {
  return [winnerOf(state, 2 * tie), winnerOf(state, 2 * tie + 1)];
}

function winnerOf(state: State, tie: number): string | null | undefined {
  if (tie >= state.draw.length) return state.draw[tie - state.draw.length];
  const [upper, lower] = sidesOf(state, tie);
  if (lower === null) return upper;
  return upper && lower ? (setAt(state, tie)?.winner ?? undefined) : undefined;
}

function canWin(state: State, player: string, tie: number): boolean {
  if (tie >= state.draw.length) return winnerOf(state, tie) === player;
  const winner = setAt(state, tie)?.winner ?? player;
  return winner === player && (canWin(state, player, 2 * tie) || canWin(state, player, 2 * tie + 1));
}

/** What a tie needs now. A set stands until one of its players has lost an earlier one, as by a late ruling. */
function dueAt(state: State, tie: number): Event | undefined {
  const standing = setAt(state, tie);
  if (standing) {
    const out = standing.players.find((player, side) => !canWin(state, player, 2 * tie + side));
    return out ? { type: 'SetVoided', data: { set: standing.set, reason: `${out} lost an earlier set` } } : undefined;
  }
  const players = sidesOf(state, tie).filter(side => typeof side === 'string');
  return players.length === 2 ? { type: 'SetCalled', data: { set: state.sets.length + 1, tie, players } } : undefined;
}

/** An event and all that follows from it. They are stored in one commit, so no crash leaves a tie without its set. */
function withConsequences(before: State, event: Event): Event[] {
  const state = evolve(before, event);
  for (let tie = state.draw.length - 1; tie >= 1; tie--) {
    const due = dueAt(state, tie);
    if (due) return [event, ...withConsequences(state, due)];
  }
  return [event];
}

function decide(state: State, command: Command): Decision<Event> {
  if (command.type === 'DrawCup') {
    const { title, players, firstTo } = command;
    const draw = seedOrder(players.length).map(seed => players[seed - 1] ?? null);
    return withConsequences(state, { type: 'CupDrawn', data: { title, firstTo, draw } });
  }
  const { set } = command;
  const known = state.sets[set - 1];
  if (!known) return refuse('cup.unknown-set', `There is no set ${set}. The last is set ${state.sets.length}.`);

  // A void set takes its game too, which may have been created just before the void.
  if (command.type === 'RecordGame') {
    if (known.game === null) return [{ type: 'SetOpened', data: { set, game: command.game } }];
    return known.game === command.game ? [] : refuse('cup.opened', `Set ${set} is game ${known.game} already.`);
  }
  if (known.isVoid) return refuse('cup.void', `Set ${set} is void.`);
  if (command.type === 'VoidSet')
    return withConsequences(state, { type: 'SetVoided', data: { set, reason: command.reason } });

  const { winner, isWalkover } = command;
  if (known.game === null) return refuse('cup.not-opened', `Set ${set} has no game yet.`);
  if (winner === null) return known.winner === null ? [] : [{ type: 'SetReopened', data: { set } }];
  if (!known.players.includes(winner)) return refuse('cup.not-in-set', `${winner} does not play in set ${set}.`);
  return withConsequences(state, { type: 'SetWon', data: { set, winner, isWalkover } });
}

function evolve(state: State, { type, data }: Event): State {
  if (type === 'CupDrawn') return { title: data.title, firstTo: data.firstTo, draw: data.draw, sets: [] };
  if (type === 'SetCalled')
    return { ...state, sets: [...state.sets, { ...data, game: null, winner: null, isWalkover: false, isVoid: false }] };

  const change = (fields: Partial<CupSet>): State => ({
    ...state,
    sets: state.sets.map(each => (each.set === data.set ? { ...each, ...fields } : each)),
  });
  if (type === 'SetOpened') return change({ game: data.game });
  if (type === 'SetWon') return change({ winner: data.winner, isWalkover: data.isWalkover });
  return type === 'SetReopened' ? change({ winner: null, isWalkover: false }) : change({ isVoid: true });
}

/** A player's score is the number of sets that they have won. */
function scores({ draw, sets }: State): Map<string, number> {
  const won = (player: string): number => sets.filter(({ winner, isVoid }) => winner === player && !isVoid).length;
  return new Map(draw.filter(player => player !== null).map(player => [player, won(player)]));
}

const initial: State = { title: '', firstTo: 1, draw: [], sets: [] };

export const cup = defineGame({
  kind: 'cup',
  opener: 'DrawCup',
  schemas,
  events: ['CupDrawn', 'SetCalled', 'SetOpened', 'SetWon', 'SetReopened', 'SetVoided'],
  rules: { 1: { initial, decide, evolve, scores, status: state => (winnerOf(state, 1) ? 'over' : 'playing') } },
  view: state => ({ ...state, champion: winnerOf(state, 1) ?? null }),
  // Void sets too: the receipt proves the whole story.
  members: ({ sets }) => sets.flatMap(({ game }) => game ?? []),
});
