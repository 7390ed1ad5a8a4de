import type { VNode } from 'preact';
import { client } from '../browser/server.js';
import { hostToken, useOfficialToken } from '../browser/tokens.js';
import { Button } from '../ui/button.js';
import { Problem } from '../ui/states.js';
import { useAction } from '../ui/use-action.js';
import { goTo } from './moving-on.js';

/** For whoever runs a game. All who press it, however often, come to the same game. */
export function NextGame({
  game,
  label = 'Next game',
}: {
  readonly game: string;
  readonly label?: string;
}): VNode | null {
  const { run, busy, error } = useAction();
  const token = useOfficialToken(game);
  if (token === undefined) return null;
  const open = async (): Promise<void> => goTo((await openNext(game, token)).game);
  return (
    <>
      <Button look="primary" icon="plus" disabled={busy} onClick={() => run(open)}>
        {label}
      </Button>
      <Problem error={error} />
    </>
  );
}

export async function openNext(game: string, token: string): Promise<{ game: string; token: string }> {
  const next = await client.next(game, { token });
  if (token === hostToken(game).value) hostToken(next.game).next(next.token);
  return next;
}
