import { useEffect, useMemo, useRef } from 'preact/hooks';
import { animationFrames } from 'rxjs';
import type { Move } from '../../domain/tetris/commands.js';
import type { PlayerView } from '../../projections/tetris/view.js';
import { stored } from '../browser/stored.js';
import { isTaken } from '../ui/dialog.js';
import { useCurrent } from '../ui/use-latest.js';
import { useWindowEvent } from '../ui/use-window-event.js';
import { AutoRepeat, defaultHandling } from './auto-repeat.js';
import { controlFor, defaultBindings, moves, type Control } from './bindings.js';

export const savedBindings = stored('localStorage', 'keys', defaultBindings);
export const savedHandling = stored('localStorage', 'handling', defaultHandling);

const softDropFactor = 20;
const slowestSoftDropMs = 50;

export interface Controls {
  readonly press: (control: Control) => void;
  readonly release: (control: Control) => void;
}

/** Steers a player's stone by keyboard, and by whatever calls the controls that it returns. */
export function useControls(player: PlayerView, steer: (move: Move) => boolean): Controls {
  const bindings = useCurrent(savedBindings);
  const repeat = useMemo(() => new AutoRepeat(defaultHandling), []);
  repeat.handling = useCurrent(savedHandling);
  const newest = useRef({ player, steer });
  newest.current = { player, steer };

  useEffect(() => {
    const subscription = animationFrames().subscribe(() => {
      const downMs = Math.min(newest.current.player.msPerRow / softDropFactor, slowestSoftDropMs);
      const blocked = new Set<Control>();
      for (const control of repeat.due(performance.now(), downMs)) {
        if (!blocked.has(control) && !newest.current.steer(moves[control])) blocked.add(control);
      }
    });
    return () => subscription.unsubscribe();
  }, []);

  const press = (control: Control): void => {
    repeat.press(control, performance.now());
    steer(moves[control]);
  };
  const release = (control: Control): void => repeat.release(control, performance.now());

  useWindowEvent('keydown', event => {
    const control = controlFor(bindings, event.code);
    if (!control || event.metaKey || isTaken(event)) return;
    event.preventDefault();
    if (!event.repeat) press(control);
  });
  useWindowEvent('keyup', event => {
    const control = controlFor(bindings, event.code);
    if (!control) return;
    // Letting go of Space would press whichever button has the focus.
    if (!isTaken(event)) event.preventDefault();
    release(control);
  });
  // A key that is let go in another window sends no keyup here.
  useWindowEvent('blur', () => repeat.releaseAll());

  return { press, release };
}
