import type { VNode } from 'preact';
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
  return (
    <div class="touch-pad" role="group" aria-label="Touch controls" onContextMenu={event => event.preventDefault()}>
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
