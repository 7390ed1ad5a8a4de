import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { client } from '../browser/server.js';
import type { Seat } from '../browser/tokens.js';
import { Button } from '../ui/button.js';
import { Dialog } from '../ui/dialog.js';
import { Form } from '../ui/form.js';

export function Leave({ game, seat: { player, token } }: { readonly game: string; readonly seat: Seat }): VNode {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <Button look="plain" onClick={() => setAsking(true)}>
        Leave the match
      </Button>
      {asking && (
        <Dialog title="Leave the match?" onClose={() => setAsking(false)}>
          <p>Once play has begun you cannot come back, and you rank below everyone who stays.</p>
          <Form submit="Leave" onSubmit={() => client.send(game, { type: 'LeaveMatch', player }, { token })} />
        </Dialog>
      )}
    </>
  );
}
