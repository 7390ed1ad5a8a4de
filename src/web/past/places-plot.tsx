import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { classes } from '../ui/button.js';
import { layOut, type PlacesLine } from './places-layout.js';

export interface Places {
  readonly weeks: readonly { readonly short: string; readonly long: string }[];
  /** In their present order. */
  readonly lines: readonly PlacesLine[];
  /** The index of each week that starts a segment, but the first. */
  readonly segmentsFrom?: readonly number[];
}

/** A circle, a square, a diamond and a triangle. Filled and hollow, they tell eight lines apart without colour. */
const shapes = ['M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0', 'M-3.5-3.5h7v7h-7z', 'M0-5 5 0 0 5-5 0z', 'M0-4.5 4.5 3.5h-9z'];
const cross = 'M-5-5 5 5M5-5-5 5';
const ring = 'M-7 0a7 7 0 1 0 14 0a7 7 0 1 0-14 0';
const looks = 2 * shapes.length;
/** With more lines than looks they are a tangle, so only so many leaders stand out until a name is chosen. */
const leaders = 3;
const mostMarkers = 12;
/** A taller chart has its weeks at the top too. */
const mostRowsInSight = 16;
/** How many of the weeks' labels fit under a phone's chart. */
const labelRoom = { numbers: 9, dates: 4 };
/** The share of the width that the weeks take. The rest leads each line to its name. */
const weeksWidth = 92;

export function PlacesPlot({ weeks, lines, segmentsFrom = [] }: Places): VNode {
  const [pressed, press] = useState<string>();
  const [pointedAt, pointAt] = useState<string>();
  const chosen = lines.find(({ name }) => name === (pointedAt ?? pressed));
  const { rows, ties, hasLowerRow } = layOut(lines, weeks.length);
  const rowCount = lines.length + Number(hasLowerRow);
  const x = (column: number): number => (weeksWidth * column) / (weeks.length - 1);
  const y = (row: number): number => (100 * (row - 0.5)) / rowCount;
  const isAmong = (most: number, column: number): boolean =>
    (weeks.length - 1 - column) % Math.ceil(weeks.length / most) === 0;
  const mostLabels = weeks.some(({ short }) => short.length > 3) ? labelRoom.dates : labelRoom.numbers;

  const isCrowded = lines.length > looks;
  // By name, so that a line keeps its look when it changes place.
  const names = lines.map(({ name }) => name).sort();
  const drawn = lines.map((line, index) => {
    const look = isCrowded ? Math.min(index, leaders) : names.indexOf(line.name);
    const standsOut = chosen ? chosen === line : !isCrowded || index < leaders;
    const points = (rows[index] ?? []).flatMap((row, column) =>
      row === null ? [] : { column, x: x(column), y: y(row) },
    );
    const lastColumn = Math.max(points[0]?.column ?? 0, (line.goneFrom ?? Infinity) - 1);
    const all = [...points, { column: weeks.length, x: 100, y: y(index + 1) }];
    return {
      ...line,
      standsOut,
      look: classes(standsOut ? `colour-${look}` : 'faded', look >= shapes.length && 'hollow'),
      shape: shapes[look % shapes.length],
      points,
      playing: all.filter(({ column }) => column <= lastColumn),
      gone: all.filter(({ column }) => column >= lastColumn),
      joined: points[0]?.column ? points[0] : undefined,
      quit: points.find(({ column }) => column === lastColumn),
    };
  });
  const isTall = lines.length > mostRowsInSight;
  const weekLabels = (side: string): VNode => (
    <p class={`places-weeks ${side}`} aria-hidden="true">
      {weeks.map(
        ({ short }, column) => isAmong(mostLabels, column) && <span style={{ left: `${x(column)}%` }}>{short}</span>,
      )}
    </p>
  );

  return (
    <>
      <div
        class={classes('places-plot', weeks.length > mostMarkers && 'dense', isTall && 'tall')}
        style={{ '--rows': rowCount }}
      >
        {isTall && weekLabels('above')}
        <ol class="places-scale" aria-hidden="true">
          {Array.from({ length: rowCount }, (_, index) => (
            <li key={index}>{index < lines.length ? index + 1 : `${index + 1}+`}</li>
          ))}
        </ol>
        <svg role="img" aria-label="A line for each name, through its place after each week. Table has the figures.">
          {weeks.map((_, column) => isAmong(mostLabels, column) && <Upright look="places-grid" x={x(column)} />)}
          {segmentsFrom.map(column => (
            <Upright key={column} look="places-segment" x={x(column - 0.5)} />
          ))}
          {ties.map(({ column, firstRow, lastRow }) => (
            <Upright look="places-tie" x={x(column)} from={y(firstRow)} to={y(lastRow)} />
          ))}
          {drawn
            .toSorted((a, b) => Number(a.standsOut) - Number(b.standsOut))
            .map(({ name, look, shape, standsOut, points, playing, gone, joined, quit }) => (
              <g key={name} class={look}>
                <svg viewBox="0 0 100 100" preserveAspectRatio="none">
                  <polyline points={pathOf(playing)} />
                  <polyline class="places-gone" points={pathOf(gone)} />
                </svg>
                {points
                  .filter(point => standsOut && playing.includes(point) && point !== quit)
                  .map(point => isAmong(mostMarkers, point.column) && <At {...point} look="places-marker" d={shape} />)}
                {joined && <At {...joined} look="places-event" d={ring} />}
                {quit && <At {...quit} look="places-event" d={cross} />}
              </g>
            ))}
        </svg>
        <ol class="places-names">
          {drawn.map(({ name, look, shape, standsOut }) => (
            <li key={name} class={look}>
              <button
                type="button"
                aria-pressed={name === pressed}
                aria-label={`Trace ${name}`}
                title={name}
                onClick={() => press(name === pressed ? undefined : name)}
                onPointerEnter={({ pointerType }) => pointerType === 'mouse' && pointAt(name)}
                onPointerLeave={() => pointAt(undefined)}
              >
                <Sample>{standsOut && <path class="places-marker" d={shape} />}</Sample>
                <span class="clipped">{name}</span>
              </button>
            </li>
          ))}
        </ol>
        {weekLabels('below')}
      </div>
      <ul class="legend places-key" aria-hidden="true">
        <Key isUsed={ties.length > 0} look="places-tie" d="M0-3v6" text="Tied" />
        <Key isUsed={drawn.some(({ joined }) => joined)} look="places-event" d={ring} text="Joined" />
        <Key isUsed={drawn.some(({ quit }) => quit)} look="places-event" d={cross} text="Withdrew" />
        <Key isUsed={segmentsFrom.length > 0} look="places-segment" d="M0-7v14" text="New segment" />
        {isCrowded && <li class="unprinted">Choose a name to trace its line.</li>}
      </ul>
    </>
  );
}

interface Point {
  readonly x: number;
  readonly y: number;
}

function pathOf(points: readonly Point[]): string {
  return points.map(({ x, y }) => `${x},${y}`).join(' ');
}

/** A shape that keeps its size however the chart is stretched. */
function At({ x, y, look, d }: Point & { readonly look: string; readonly d: string | undefined }): VNode {
  return (
    <svg x={`${x}%`} y={`${y}%`}>
      <path class={look} d={d} />
    </svg>
  );
}

function Upright(props: Readonly<{ look: string; x: number; from?: number; to?: number }>): VNode {
  const { look, x, from = 0, to = 100 } = props;
  return <line class={look} x1={`${x}%`} x2={`${x}%`} y1={`${from}%`} y2={`${to}%`} />;
}

function Sample({ children }: { readonly children: ComponentChildren }): VNode {
  return (
    <svg class="places-sample" viewBox="-7 -7 14 14" aria-hidden="true">
      {children}
    </svg>
  );
}

function Key({
  isUsed,
  look,
  d,
  text,
}: Readonly<{ isUsed: boolean; look: string; d: string; text: string }>): VNode | null {
  if (!isUsed) return null;
  return (
    <li>
      <Sample>
        <path class={look} d={d} />
      </Sample>{' '}
      {text}
    </li>
  );
}
