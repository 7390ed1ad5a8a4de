import type { OutputStream } from '../output.js';

const tones = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33 } as const;

export interface Style {
  readonly columns: number;
  readonly colour: boolean;
  readonly paint: (tone: keyof typeof tones, text: string) => string;
}

/** Makes lines for a person to read. */
export type Drawing<Value> = (value: Value, style: Style) => readonly string[];

export function styleFor(stream: OutputStream, env: Readonly<Record<string, string | undefined>>): Style {
  const forced = env.FORCE_COLOR === undefined ? undefined : !['0', 'false'].includes(env.FORCE_COLOR);
  const colour = !env.NO_COLOR && (forced ?? (stream.isTTY === true && env.TERM !== 'dumb'));
  return {
    columns: Math.max(20, stream.columns || Number(env.COLUMNS) || 80),
    colour,
    paint: (tone, text) => (colour && text !== '' ? `\x1b[${tones[tone]}m${text}\x1b[0m` : text),
  };
}

/** Text in the nearest to a `#rrggbb` colour of the 216 that every colour terminal has. */
export function tinted(rgb: string, text: string): string {
  const level = (start: number): number => Math.round(parseInt(rgb.slice(start, start + 2), 16) / 51);
  return `\x1b[38;5;${16 + 36 * level(1) + 6 * level(3) + level(5)}m${text}\x1b[0m`;
}
