import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import wrapAnsi from 'wrap-ansi';
import { widthOf, wrap } from '../../src/cli/drawing/width.js';

test('each character is as wide as the library says, whether or not it is asked', () => {
  const characters = Array.from({ length: 0x2600 }, (_, code) => String.fromCodePoint(code));
  expect(characters.filter(each => widthOf(`a${each}`) !== stringWidth(`a${each}`))).toEqual([]);
});

test.each(['', 'Ann: 180.', ' Ann', 'Ann  Ben', 'Ann and Benedict', '山田太郎山田太郎', '\u001b[1mAnn\u001b[22m'])(
  '%j is broken as the library breaks it',
  text => expect(wrap(text, 10)).toEqual(wrapAnsi(text, 10, { hard: true }).split('\n')),
);
