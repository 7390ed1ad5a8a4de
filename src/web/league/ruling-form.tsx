import type { ComponentProps, VNode } from 'preact';
import type { LeagueCommand } from '../../domain/league/commands.js';
import { client } from '../browser/server.js';
import type { Changed } from '../corrections/changes.js';
import { SignedForm, type Writing } from '../corrections/signed-form.js';
import { useLeague } from './league.js';

/** Sends to the league whose page this is. */
export function useSend(): (command: LeagueCommand, options?: Writing) => Promise<Changed> {
  const { name, token } = useLeague();
  return (command, options) => client.leagues.send(name, command, { token, ...options });
}

export function RulingForm(props: Omit<ComponentProps<typeof SignedForm<LeagueCommand>>, 'send'>): VNode {
  return <SignedForm {...props} send={useSend()} />;
}
