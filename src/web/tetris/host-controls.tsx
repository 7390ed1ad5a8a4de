import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Command } from '../../games/kinds.js';
import type { TetrisView } from '../../projections/tetris/view.js';
import { Button } from '../ui/button.js';
import { Dialog } from '../ui/dialog.js';
import { Choice, Form } from '../ui/form.js';
import { pauseKeys } from './bindings.js';
import { useShortcut } from './use-match-keys.js';

interface Props {
  readonly view: TetrisView;
  readonly own: string | undefined;
  readonly command: (command: Command<'tetris'>) => void;
}

/** In a wait for a player, it makes the pause last until the host resumes. */
export function PauseButton({ view, command }: Omit<Props, 'own'>): VNode {
  const paused = view.status === 'paused' && !view.wait;
  const toggle = (): void => command({ type: paused ? 'ResumeMatch' : 'PauseMatch' });
  useShortcut(pauseKeys, toggle);
  return (
    <Button icon={paused ? 'play' : 'pause'} look={paused ? 'primary' : undefined} onClick={toggle}>
      {paused ? 'Resume' : view.wait?.players.length ? 'Keep waiting' : 'Pause'}
    </Button>
  );
}

/** What else the host can do while a match is under way. */
export function HostControls({ view, own, command }: Props): VNode {
  const [removing, setRemoving] = useState(false);
  const others = view.players.filter(({ name, out }) => !out && name !== own).map(({ name }) => name);
  return (
    <>
      {others.length > 0 && <Button onClick={() => setRemoving(true)}>Remove a player</Button>}
      {removing && <RemoveDialog names={others} command={command} onClose={() => setRemoving(false)} />}
    </>
  );
}

interface RemoveProps extends Pick<Props, 'command'> {
  readonly names: readonly string[];
  readonly onClose: () => void;
}

function RemoveDialog({ names, command, onClose }: RemoveProps): VNode {
  const [player, setPlayer] = useState('');
  const options = [['', 'Choose a player'] as const, ...names.map(name => [name, name] as const)];
  const remove = (): void => {
    command({ type: 'LeaveMatch', player });
    onClose();
  };
  return (
    <Dialog title="Remove a player" onClose={onClose}>
      <p>They lose this round, and keep their seat for the next. The history records who removed them.</p>
      <Form submit="Remove" ready={names.includes(player)} onSubmit={remove}>
        <Choice label="Player" name="player" options={options} onChange={setPlayer} />
      </Form>
    </Dialog>
  );
}
