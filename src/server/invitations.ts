import type { Services } from '../operations/services.js';
import type { AggregateState } from '../commands/aggregate.js';
import { name } from '../commands/fields.js';
import type { Command } from '../domain/decider.js';
import type { Tokens } from './tokens.js';

/** What lets one player take the seat that is kept for them. */
export interface Invitation {
  readonly player: string;
  /** It goes with their `JoinMatch`, and is their token from then on. */
  readonly token: string;
}

type Sources = Pick<Services, 'commands' | 'queries'> & { readonly tokens: Tokens };

/** Those that still stand, in seat order. */
export async function invitationsTo(game: string, { commands, queries, tokens }: Sources): Promise<Invitation[]> {
  const { rulebook, state } = await commands.load(game);
  for await (const [first] of queries.history(game)) {
    // In a later round the players bring the tokens that they have. Its host must not come by them.
    if (first?.command?.follows) return [];
    break;
  }
  return (rulebook.seats?.invited(state) ?? []).flatMap((player, nth) =>
    rulebook.seats?.holder(state, nth + 1) === player ? [{ player, token: tokens.issue(game, `seat:${nth + 1}`) }] : [],
  );
}

/** Whether a command, not yet parsed, is in the name of an invited player. */
export function namesInvited({ rulebook: { seats }, state }: AggregateState, command: unknown): boolean {
  const player = name.safeParse(seats?.actor(command as Command)).data;
  return seats?.invited(state).some(invited => invited === player) ?? false;
}
