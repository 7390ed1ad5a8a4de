import type { Text } from './text.js';

const kinds: readonly (readonly [sign: RegExp, description: string])[] = [
  [/^\s*\{"backup":"scorebook"/, 'a backup. "scorebook restore" takes it, or with --dry-run checks it'],
  [/^%PDF-/, 'a PDF. Copy its table into a spreadsheet, and save that'],
  [/^\s*(https?:\S*)?[vmd]1[01]\d@\S*\s*$/, 'a fumen. Scorebook writes those, but a fumen holds no game to replay'],
  [/^\s*\{(?![^]*"type":)(?=[^]*"signature":)(?=[^]*"hash":)/, 'a receipt. Give it with --receipt, beside its history'],
  [/^\s*\{(?![^]*"hash":)[^]*"(ismulti|endcontext|gamemode|replays?)":/, 'a TETR.IO replay, played by other rules'],
  [/^\s*[#/`$>\p{L}][^{]{0,2000}\n\{.*"hash":/u, 'a history under other text. Remove what is above it'],
  [/^\s*(\[\s*[{["]|\{(?![^]*"(hash|game|revision|at)":)\s*")/, 'JSON from another program'],
  [/^\s*<(!doctype|\?xml|html|table|meta|head)\b/i, 'a web page or XML. Open it in a spreadsheet, and save it as CSV'],
];

/** A sentence for a file that people bring by mistake, if this is one. */
export function mistakenFor(text: Text): string | undefined {
  const binary = /^(?!text|.*octet)./.test(text.mediaType ?? '') ? text.mediaType : 'an .xls or encrypted workbook';
  const kind = kinds.find(([sign]) => sign.test(text.start))?.[1];
  return kind ? `It seems to be ${kind}.` : isBinary(text) ? `It is not text, and may be ${binary}.` : undefined;
}

export function isBinary({ start }: Text): boolean {
  // An .xls file has a control character as its third byte.
  return (
    start.slice(0, 3).includes('\x11') ||
    start.includes('\0\0') ||
    start.split('\n', 200).some(line => line.split('\0', 4).length > 3)
  );
}
