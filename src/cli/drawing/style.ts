import type { OutputStream } from '../output.js';

const tones = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33 } as const;

export interface Style {
  readonly columns: number;
  /** Without end, unless the picture is redrawn in place and so cannot scroll. */
  readonly rows: number;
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
    rows: Infinity,
    colour,
    paint: (tone, text) => (colour && text !== '' ? `\x1b[${tones[tone]}m${text}\x1b[0m` : text),
  };
}
