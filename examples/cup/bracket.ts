// The bracket, as text and as a page.
import { setAt, sidesOf } from './cup.js';
import type { Standing } from './workflow.js';

interface Tie {
  readonly sides: readonly { readonly name: string; readonly wins: string; readonly hasWon: boolean }[];
  readonly set: number | undefined;
  /** Its latest round. */
  readonly game: string | undefined;
}

export function roundName(tie: number): string {
  const round = Math.floor(Math.log2(tie));
  return ['Final', 'Semi-final', 'Quarter-final'][round] ?? `Round of ${2 ** (round + 1)}`;
}

function tieOf({ cup, series }: Standing, tie: number): Tie {
  const set = setAt(cup, tie);
  const played = set && series.get(set.set);
  const sides = (set?.players ?? sidesOf(cup, tie)).map(name => {
    const hasWon = typeof name === 'string' && set?.winner === name;
    const wins = played?.players.find(player => player.name === name)?.wins ?? '';
    const walkover = hasWon ? 'walkover' : '';
    return { name: name === null ? '(bye)' : (name ?? '?'), wins: set?.isWalkover ? walkover : `${wins}`, hasWon };
  });
  return { sides, set: set?.set, game: played?.games.at(-1) };
}

function roundsOf(standing: Standing): { name: string; ties: Tie[] }[] {
  const rounds = [];
  for (let first = standing.cup.draw.length / 2; first >= 1; first /= 2) {
    const ties = Array.from({ length: first }, (_, index) => tieOf(standing, first + index));
    rounds.push({ name: roundName(first), ties });
  }
  return rounds;
}

function headingOf({ cup: { title, champion, status } }: Standing): string {
  if (status === 'abandoned') return `${title} was abandoned`;
  return champion ? `${champion} has won ${title}` : `${title}`;
}

export function asText(standing: Standing): string {
  const line = ({ sides, set, game }: Tie): string =>
    `  ${sides.map(({ name, wins }) => `${name} ${wins}`.trim()).join(' v ')}${game ? ` (set ${set}, game ${game})` : ''}`;
  return [headingOf(standing), ...roundsOf(standing).flatMap(({ name, ties }) => [name, ...ties.map(line)])].join('\n');
}

const escape = (text: string): string => text.replace(/[&<>"']/g, letter => `&#${letter.charCodeAt(0)};`);

export function asHtml(standing: Standing): string {
  const side = ({ name, wins, hasWon }: Tie['sides'][number]): string =>
    `<p class="${hasWon ? 'won' : ''}"><span>${escape(name)}</span> ${wins}</p>`;
  const card = ({ sides, set, game }: Tie): string =>
    `<li>${sides.map(side).join('')}${game ? `<a href="/games/${escape(game)}">Watch set ${set}</a>` : ''}</li>`;
  const columns = roundsOf(standing).map(
    ({ name, ties }) => `<section><h2>${name}</h2><ol>${ties.map(card).join('')}</ol></section>`,
  );
  return `<h1>${escape(headingOf(standing))}</h1><div>${columns.join('')}</div>`;
}

/** It shows whatever its own address with /live sends. */
export const page = `<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>Cup</title>
<style>
  :root { color-scheme: light dark; font: 1.1rem system-ui } body { margin: 1rem } h2 { font-size: 1rem }
  div { display: flex; gap: 1rem; overflow-x: auto } section, ol { display: flex; flex: 1; flex-direction: column }
  ol { justify-content: space-around; gap: .6rem; margin: 0; padding: 0; list-style: none; min-width: 9rem }
  li { padding: .5rem .7rem; border: 1px solid gray; border-radius: .4rem } a { font-size: .8rem }
  p { display: flex; justify-content: space-between; gap: 1rem; margin: 0 } .won { font-weight: bold }
</style>
<main>Loading…</main>
<script>
  new EventSource(location.pathname + '/live').onmessage = ({ data }) => (document.querySelector('main').innerHTML = data);
</script>`;
