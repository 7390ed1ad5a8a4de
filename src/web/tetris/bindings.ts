import type { Move } from '../../domain/tetris/commands.js';

export const moves = {
  left: { type: 'MoveLeft' },
  right: { type: 'MoveRight' },
  down: { type: 'MoveDown' },
  drop: { type: 'HardDrop' },
  turnRight: { type: 'Rotate', direction: 'cw' },
  turnLeft: { type: 'Rotate', direction: 'ccw' },
  hold: { type: 'Hold' },
} as const satisfies Record<string, Move>;

export type Control = keyof typeof moves;
export const controls = Object.keys(moves) as Control[];

export const controlNames: Readonly<Record<Control, string>> = {
  left: 'Move left',
  right: 'Move right',
  down: 'Soft drop',
  drop: 'Hard drop',
  turnRight: 'Turn right',
  turnLeft: 'Turn left',
  hold: 'Hold',
};

/** Each control's key, as a `KeyboardEvent.code`, which stays in its place whatever the layout or Caps Lock. */
export type Bindings = Readonly<Record<Control, string>>;

export const defaultBindings: Bindings = {
  left: 'ArrowLeft',
  right: 'ArrowRight',
  down: 'ArrowDown',
  drop: 'Space',
  turnRight: 'ArrowUp',
  turnLeft: 'KeyZ',
  hold: 'KeyC',
};

export function controlFor(bindings: Bindings, code: string): Control | undefined {
  return controls.find(control => bindings[control] === code);
}

/** Escape cannot be bound to a control. P pauses too, unless it is. */
export function pauseKeys(bindings: Bindings): string[] {
  return ['KeyP', 'Escape'].filter(code => !controlFor(bindings, code));
}

export function restartKeys(bindings: Bindings): string[] {
  return ['KeyR', 'F4'].filter(code => !controlFor(bindings, code));
}

/** With Meta held, a browser keeps the other keys to itself, or never reports their release. */
export function isBindable(code: string): boolean {
  return code !== '' && !/^(Meta|OS)/.test(code);
}

/** A control that had the key gets this control's old one, so that none is left without. */
export function rebind(bindings: Bindings, control: Control, code: string): Bindings {
  const holder = controlFor(bindings, code);
  return { ...bindings, ...(holder && { [holder]: bindings[control] }), [control]: code };
}

const arrows = new Map(Object.entries({ ArrowLeft: '←', ArrowRight: '→', ArrowUp: '↑', ArrowDown: '↓' }));

export function keyName(code: string): string {
  return arrows.get(code) ?? code.replace(/^(Key|Digit)/, '').replace(/(?<=[a-z])(?=[A-Z\d])/g, ' ');
}
