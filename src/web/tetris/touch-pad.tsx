import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Icon, type IconName } from '../ui/icon.js';
import { controlNames, type Control } from './bindings.js';
import type { Controls } from './use-controls.js';

const keys: readonly (readonly [Control, IconName])[] = [
  ['hold', 'hold'],
  ['left', 'back'],
  ['right', 'forward'],
  ['down', 'down'],
  ['turnLeft', 'turnLeft'],
  ['turnRight', 'turnRight'],
  ['drop', 'drop'],
];

export function TouchPad({ press, release, hasHold }: Controls & { readonly hasHold: boolean }): VNode {
  const places = useRef<readonly DOMRect[]>([]);
  useLayoutEffect(() => () => ignoreLateTaps(places.current), []);
  const measure = (pad: Element): void => {
    places.current = [...pad.children].map(key => key.getBoundingClientRect());
  };
  return (
    <div
      class="touch-pad"
      role="group"
      aria-label="Touch controls"
      onContextMenu={event => event.preventDefault()}
      onPointerUp={event => measure(event.currentTarget)}
    >
      {keys
        .filter(([control]) => hasHold || control !== 'hold')
        .map(([control, icon]) => (
          <button
            key={control}
            type="button"
            class={`touch-${control}`}
            style={{ gridArea: control }}
            aria-label={controlNames[control]}
            onPointerDown={() => press(control)}
            onPointerUp={() => release(control)}
            onPointerLeave={() => release(control)}
            onPointerCancel={() => release(control)}
          >
            <Icon name={icon} />
          </button>
        ))}
    </div>
  );
}

/** How long a thumb may run on after the pad has gone, and after each such tap. */
const runOnMs = { first: 2000, further: 600 };
const slackPx = 12;

/** Taps that were meant for a stone must not press what now lies in the `places` of the pad's keys. */
function ignoreLateTaps(places: readonly DOMRect[]): void {
  let until = performance.now() + runOnMs.first;
  const ignore = (event: MouseEvent): void => {
    const { clientX: x, clientY: y } = event;
    if (performance.now() > until) return removeEventListener('click', ignore, { capture: true });
    const isOnKey = places.some(
      ({ left, right, top, bottom }) =>
        x > left - slackPx && x < right + slackPx && y > top - slackPx && y < bottom + slackPx,
    );
    if (!isOnKey) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    until = Math.max(until, performance.now() + runOnMs.further);
  };
  addEventListener('click', ignore, { capture: true });
}
