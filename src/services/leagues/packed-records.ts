// A week's game records as one short text. The games of a match differ in little but their ids and lines, and a
// bowler's lines in little but their scores, so what they share is written, parsed and held in memory once.
import type { GameRecord, RecordedLine } from '../../projections/league/game-record.js';

type PackedLine = [like: number, score: number, stated: number];
type PackedGame = [game: string, like: number, ...lines: PackedLine[]];

/** By a week's first record. Most weeks are as they were when they were last packed. */
const packed = new WeakMap<GameRecord, { readonly records: readonly GameRecord[]; readonly text: string }>();

export function packRecords(records: readonly GameRecord[]): string {
  const known = records[0] && packed.get(records[0]);
  const isKnown = known?.records.length === records.length && known.records.every((it, at) => it === records[at]);
  if (isKnown) return known.text;

  const shared = new Map<string, number>();
  function placeOf(value: object): number {
    const text = JSON.stringify(value);
    const place = shared.get(text) ?? shared.size;
    shared.set(text, place);
    return place;
  }
  const packLine = (line: RecordedLine): PackedLine => [
    placeOf({ ...line, score: 0, stated: null }),
    line.score,
    placeOf(line.stated),
  ];
  const games = records.map((record): PackedGame => [
    record.game,
    placeOf({ ...record, game: '', lines: null }),
    ...record.lines.map(packLine),
  ]);
  return remember(records, `[[${[...shared.keys()].join()}],${JSON.stringify(games)}]`);
}

export function unpackRecords(text: string): GameRecord[] {
  const [shared, games] = JSON.parse(text) as [unknown[], PackedGame[]];
  const unpackLine = ([like, score, stated]: PackedLine): RecordedLine => ({
    ...(shared[like] as RecordedLine),
    score,
    stated: shared[stated] as RecordedLine['stated'],
  });
  const records = games.map(each => ({
    ...(shared[each[1]] as GameRecord),
    game: each[0],
    lines: (each.slice(2) as PackedLine[]).map(unpackLine),
  }));
  remember(records, text);
  return records;
}

function remember(records: readonly GameRecord[], text: string): string {
  if (records[0]) packed.set(records[0], { records, text });
  return text;
}
