import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { AwardMatch } from '../../domain/tetris/commands.js';
import { isSolo } from '../../projections/tetris/round.js';
import { describeRulings } from '../../projections/tetris/sentences.js';
import type { TetrisView } from '../../projections/tetris/view.js';
import { once } from '../browser/once.js';
import { client } from '../browser/server.js';
import { ownName } from '../browser/tokens.js';
import { useSeries } from '../series/context.js';
import { Button } from '../ui/button.js';
import { Dialog } from '../ui/dialog.js';
import { Choice, Field, Form, type Answers } from '../ui/form.js';

const scopes = [
  ['round', 'This round'],
  ['set', 'The whole set'],
] as const;

/** The host's way to give a walkover, a round that was lost to a disconnect, or a whole set. */
export function Award({ view, token }: { readonly view: TetrisView; readonly token: string }): VNode | null {
  const { game, status, firstTo, players, absent, disputes } = view;
  const [asking, setAsking] = useState(false);
  const [winner, setWinner] = useState('');
  const isInSet = (useSeries()?.games.length ?? 1) > 1 || firstTo !== null;
  // Nobody who stayed away wins against someone who came. After a walkover, only the server knows whether anyone did.
  const mayHaveBeenEmpty = players.length === 0 || (status === 'over' && view.startedAt === null);
  const names = [...players.map(({ name }) => name), ...(mayHaveBeenEmpty ? absent : [])];
  if (status === 'abandoned' || names.length === 0 || isSolo(view)) return null;

  const open = disputes
    .filter(each => each.status === 'open')
    .map(({ dispute, by, reason }) => [dispute, `${dispute}, by ${by}: ${reason}`] as const);
  const close = (): void => {
    setAsking(false);
    setWinner('');
  };
  const award = async ({ text, number }: Answers): Promise<void> => {
    const [by = '', reason = ''] = ['by', 'reason'].map(text);
    const set = text('scope') === 'set' || undefined;
    const command: AwardMatch = { type: 'AwardMatch', player: winner, by, reason, set, dispute: number('dispute') };
    await once([game, command], commandId => client.send(game, command, { token, commandId }));
    ownName.next(by);
    close();
  };

  return (
    <>
      <Button icon="trophy" look="plain" onClick={() => setAsking(true)}>
        Award
      </Button>
      {asking && (
        <Dialog title="Award the match" onClose={close}>
          <p>
            {status !== 'over' && 'This ends the match. '}The scores stay as they were played, and everyone sees who
            ruled and why. To mend a mistake, award it again.
          </p>
          <Form submit="Record the ruling" ready={names.includes(winner)} onSubmit={award}>
            <div class="fields">
              <Choice
                label="Winner"
                name="player"
                options={[['', 'Choose a player'], ...names.map(name => [name, name] as const)]}
                onChange={setWinner}
              />
              {isInSet && <Choice label="Award" name="scope" options={scopes} />}
            </div>
            {open.length > 0 && <Choice label="Settles dispute" name="dispute" options={[...open, ['', 'None']]} />}
            <Field label="Reason" name="reason" required />
            <Field label="Your name" name="by" required defaultValue={ownName.value} />
          </Form>
        </Dialog>
      )}
    </>
  );
}

/** Tells everyone who ruled, and why. */
export function Rulings({ view }: { readonly view: TetrisView }): VNode[] {
  return describeRulings(view.rulings).map(sentence => (
    <p key={sentence} class="notice" role="status">
      {sentence}
    </p>
  ));
}
