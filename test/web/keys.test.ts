import { describe, expect, test } from 'vitest';
import { AutoRepeat } from '../../src/web/tetris/auto-repeat.js';
import { controlFor, defaultBindings, keyName, rebind } from '../../src/web/tetris/bindings.js';

const downMs = 50;
const held = (repeatMs = 20) => {
  const repeat = new AutoRepeat({ delayMs: 100, repeatMs });
  repeat.press('right', 0);
  return repeat;
};

describe('auto-repeat', () => {
  test('a held key waits for the delay, then repeats at its rate however the frames fall', () => {
    const repeat = held();
    expect([99, 100, 119, 165, 180].map(now => repeat.due(now, downMs).length)).toEqual([0, 1, 0, 3, 1]);
  });

  test('with no time between repeats, every frame goes all the way to the wall', () => {
    const repeat = held(0);
    expect([99, 100, 116].map(now => repeat.due(now, downMs).length)).toEqual([0, 100, 100]);
  });

  test('right is held and left is tapped: repeating to the right resumes', () => {
    const repeat = held();
    repeat.press('left', 200);
    expect(repeat.due(240, downMs)).toEqual([]);
    repeat.release('left', 250);
    expect(repeat.due(350, downMs)).toEqual(['right']);
  });

  test('letting go of the earlier key does not disturb the later', () => {
    const repeat = held();
    repeat.press('left', 10);
    repeat.release('right', 90);
    expect(repeat.due(110, downMs)).toEqual(['left']);
  });

  test('the soft drop repeats at once beside a sideways key, and turns and hard drops never do', () => {
    const repeat = held();
    for (const control of ['down', 'drop', 'turnLeft', 'hold'] as const) repeat.press(control, 0);
    expect(repeat.due(100, downMs)).toEqual(['right', 'down', 'down']);
  });

  test('losing the focus releases every key', () => {
    const repeat = held();
    repeat.press('down', 0);
    repeat.releaseAll();
    expect(repeat.due(1000, downMs)).toEqual([]);
  });
});

describe('bindings', () => {
  test('a new key replaces the old one', () => {
    const bindings = rebind(defaultBindings, 'drop', 'Enter');
    expect(['Enter', 'Space'].map(code => controlFor(bindings, code))).toEqual(['drop', undefined]);
  });

  test('a key that is taken is swapped, so that no control is left without', () => {
    expect(rebind(defaultBindings, 'drop', 'ArrowUp')).toEqual({
      ...defaultBindings,
      drop: 'ArrowUp',
      turnRight: 'Space',
    });
  });

  test('keys are named as they are printed', () => {
    expect(['KeyZ', 'Digit1', 'ArrowUp', 'ShiftLeft', 'Numpad4'].map(keyName)).toEqual([
      'Z',
      '1',
      '↑',
      'Shift Left',
      'Numpad 4',
    ]);
  });
});
