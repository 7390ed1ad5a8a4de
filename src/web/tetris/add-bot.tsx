import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { TetrisView } from '../../projections/tetris/view.js';
import { addBot } from '../bots/bots.js';
import { Button } from '../ui/button.js';
import { Dialog } from '../ui/dialog.js';
import { Choice, Field, Form, type Answers } from '../ui/form.js';

const speeds = [
  [4, 'Steady'],
  [2, 'Gentle'],
  [8, 'Quick'],
  [20, 'Merciless'],
] as const;

export function AddBot({ view: { game, players } }: { readonly view: TetrisView }): VNode {
  const [open, setOpen] = useState(false);
  let number = 1;
  while (players.some(({ name }) => name === `Bot ${number}`)) number += 1;

  const add = async (answers: Answers): Promise<void> => {
    await addBot(game, answers.text('name')?.normalize('NFC') ?? '', answers.number('speed') ?? 0);
    setOpen(false);
  };

  return (
    <>
      <Button icon="bot" onClick={() => setOpen(true)}>
        Add a bot
      </Button>
      {open && (
        <Dialog title="Add a bot" onClose={() => setOpen(false)}>
          <p>It plays from this tab, so keep the tab open until the match ends.</p>
          <Form submit="Seat the bot" onSubmit={add}>
            <div class="fields">
              <Field label="Name" name="name" required defaultValue={`Bot ${number}`} />
              <Choice label="Pace" name="speed" options={speeds} />
            </div>
          </Form>
        </Dialog>
      )}
    </>
  );
}
