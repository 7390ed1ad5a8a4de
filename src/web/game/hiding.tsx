import { createContext, type VNode } from 'preact';
import { useContext, useEffect, useState } from 'preact/hooks';
import { hasCode } from '../../errors/scorebook-error.js';
import type { GameSummary } from '../../projections/game-summary.js';
import { client } from '../browser/server.js';
import { operatorToken } from '../browser/tokens.js';
import { Button } from '../ui/button.js';
import { Dialog } from '../ui/dialog.js';
import { Field, Form, type Answers } from '../ui/form.js';
import { Blank, Problem } from '../ui/states.js';
import { useAction } from '../ui/use-action.js';
import { useCurrent, useLatest } from '../ui/use-latest.js';

export function isHidden(error: unknown): boolean {
  return hasCode(error, 'game.hidden');
}

/** Replaces the page of a game that turns out to be hidden. */
export const OnHidden = createContext((): void => {});

export function useLeavingIfHidden(error: unknown): void {
  const onHidden = useContext(OnHidden);
  useEffect(() => {
    if (isHidden(error)) onHidden();
  }, [error]);
}

/** For the operator, the way to hide a game or to show it again. */
export function HideButton({ game }: { readonly game: string }): VNode | null {
  const token = useCurrent(operatorToken);
  const onHidden = useContext(OnHidden);
  const [asking, setAsking] = useState(false);
  const { value: found } = useLatest(
    async () => (token ? client.list({ hidden: true, search: game, token }) : undefined),
    [game, token],
  );
  if (!token || !found) return null;
  const summary = found.find(each => each.game === game);
  if (summary) return <UnhideButton summary={summary} token={token} onDone={() => location.reload()} />;

  const hide = async ({ text }: Answers): Promise<void> => {
    await client.hide(game, { reason: text('reason') ?? '', token });
    onHidden();
  };
  return (
    <>
      <Button look="plain" onClick={() => setAsking(true)}>
        Hide
      </Button>
      {asking && (
        <Dialog title="Hide the game?" onClose={() => setAsking(false)}>
          <p>
            It leaves lists, tables and displays, and only you can read it. Its history stays, and you can show it
            again.
          </p>
          <Form submit="Hide the game" onSubmit={hide}>
            <Field label="Reason" name="reason" required autofocus />
          </Form>
        </Dialog>
      )}
    </>
  );
}

interface UnhideProps {
  readonly summary: GameSummary;
  readonly token: string;
  readonly onDone?: () => void;
}

export function UnhideButton({ summary: { game, hidden }, token, onDone }: UnhideProps): VNode {
  const { run, busy, error } = useAction();
  return (
    <div class="row">
      <span class="quiet small">Hidden: {hidden?.reason}</span>
      <Button disabled={busy} onClick={() => run(() => client.unhide(game, { token }).then(onDone))}>
        Show it again
      </Button>
      <Problem error={error} />
    </div>
  );
}

/** What stands in place of a hidden game's page. */
export function HiddenGame({ game }: { readonly game: string }): VNode {
  return (
    <Blank icon="key" title="This game is hidden">
      <p>The operator has taken it out of public view.</p>
      <HideButton game={game} />
    </Blank>
  );
}
