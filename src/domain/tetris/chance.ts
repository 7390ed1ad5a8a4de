import type { Play } from './play.js';

type Stream = 'stones' | 'holes';

/**
 * Draw number `index` of a stream: Mulberry32, started from the FNV-1a hash of the stream's name and the seed. Any draw
 * can be had without those before it, so a match keeps no generator. Stored matches depend on every constant here.
 */
export function seededDraw(seed: number | string, stream: Stream, index: number, bound: number): number {
  let start = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(`${stream}:${seed}`)) start = Math.imul(start ^ byte, 0x01000193);

  let bits = (start + Math.imul(index + 1, 0x6d2b79f5)) | 0;
  bits = Math.imul(bits ^ (bits >>> 15), bits | 1);
  bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
  return ((bits ^ (bits >>> 14)) >>> 0) % bound;
}

function draw({ match, given }: Play, stream: Stream, index: number, bound: number): number {
  const { seed } = match.settings;
  return seed === null ? given.draw(bound) : seededDraw(seed, stream, index, bound);
}

export function deal(play: Play): void {
  const { rules, stonesDealt } = play.match;
  const letters = Object.keys(rules.stones);
  const stones = Array.from({ length: rules.deal === 'bag' ? letters.length : rules.deal }).flatMap((_, nth) => {
    const drawn = draw(play, 'stones', stonesDealt + nth, letters.length);
    return rules.deal === 'bag' ? letters.splice(drawn, 1) : letters.slice(drawn, drawn + 1);
  });
  play.record({ type: 'StonesDealt', data: { stones } });
}

/** The hole in the garbage for an attacker's line number `line`, from 0. With a seed it is the same for everyone. */
export function drawHole(play: Play, line: number): number {
  return draw(play, 'holes', line, play.match.settings.width);
}
