import { useLayoutEffect, useRef } from 'preact/hooks';
import { isTaken } from '../ui/dialog.js';
import { useWindowEvent } from '../ui/use-window-event.js';
import { controlFor, type Bindings } from './bindings.js';
import { savedBindings } from './use-controls.js';

/** How long a player's fingers may run on after the end. */
const runOnMs = 2000;

/** `keys` gives those that no control has taken. */
export function useShortcut(keys: (bindings: Bindings) => string[], act: () => void): void {
  useWindowEvent('keydown', event => {
    if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || isTaken(event)) return;
    if (keys(savedBindings.value).includes(event.code)) act();
  });
}

/** Once a player's match has `ended`, keys that were meant for a stone neither scroll the result nor press its buttons. */
export function useLateKeys(ended: boolean): void {
  const until = useRef(0);
  useLayoutEffect(() => {
    if (!ended) return;
    until.current = performance.now() + runOnMs;
    scrollTo(0, 0);
  }, [ended]);

  const swallow = (event: KeyboardEvent): void => {
    if (!ended || !controlFor(savedBindings.value, event.code) || isTaken(event)) return;
    const onlyScrolls = event.code === 'Space' && !document.activeElement?.matches('button, summary');
    if (onlyScrolls || performance.now() < until.current) event.preventDefault();
  };
  useWindowEvent('keydown', swallow);
  useWindowEvent('keyup', swallow);
}
