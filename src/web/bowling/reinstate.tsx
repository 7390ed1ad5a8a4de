import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { ReinstateGame } from '../../domain/bowling/commands.js';
import { keyOf } from '../../domain/league/state.js';
import { hasCode } from '../../errors/scorebook-error.js';
import type { BowlingView } from '../../projections/bowling/view.js';
import { once } from '../browser/once.js';
import { client } from '../browser/server.js';
import { operatorToken, ownName, secretaryToken } from '../browser/tokens.js';
import { Preview } from '../corrections/changes.js';
import { Signature, signatureIn, unsigned } from '../corrections/signed-form.js';
import { Button } from '../ui/button.js';
import { Dialog } from '../ui/dialog.js';
import { Form, type Answers } from '../ui/form.js';
import { useCurrent, useLatest } from '../ui/use-latest.js';

/** For the operator, or the secretary of its league: the way to bring an abandoned game back. */
export function Reinstate({ view }: { readonly view: BowlingView }): VNode | null {
  const { game } = view;
  const [asking, setAsking] = useState(false);
  const operator = useCurrent(operatorToken);
  const { value: found } = useLatest(async () => {
    // A league that has released the game is known only by the name that the game bears.
    const name = (await client.leagues.leagueOf(game))?.name ?? view.league;
    return { league: name ? (await client.leagues.list()).find(each => keyOf(each.name) === keyOf(name)) : undefined };
  }, [game]);
  const league = found?.league;
  const token = operator ?? (league && secretaryToken(league.stream).value);
  if (!found || !token) return null;

  const reinstate = async (answers: Answers): Promise<void> => {
    const command: ReinstateGame = { type: 'ReinstateGame', ...signatureIn(answers) };
    await once([game, command], async commandId => {
      try {
        if (league) return await client.leagues.correct(league.name, game, command, { token, commandId });
      } catch (error) {
        if (!operator || !hasCode(error, 'league.unknown-game')) throw error;
      }
      return client.send(game, command, { token, commandId });
    });
    ownName.next(command.by);
    setAsking(false);
  };
  return (
    <>
      <Button icon="flag" onClick={() => setAsking(true)}>
        Reinstate the game
      </Button>
      {asking && (
        <Dialog title="Reinstate the game?" onClose={() => setAsking(false)}>
          <p>It comes back as it stood, and counts again. Its history shows both the void and this.</p>
          <Form submit="Reinstate the game" onSubmit={reinstate}>
            <Signature />
            {league && (
              <Preview<ReinstateGame>
                of={{ type: 'ReinstateGame', ...unsigned }}
                rehearse={command => client.leagues.correct(league.name, game, command, { token, dryRun: true })}
              />
            )}
          </Form>
        </Dialog>
      )}
    </>
  );
}
