import type { TargetedInputEvent, TargetedKeyboardEvent, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { sum } from '../../../domain/bowling/scoring.js';
import type { LineUps } from '../../../projections/league/view.js';
import { Button } from '../../ui/button.js';
import { gameNumbers, useLeague } from '../league.js';
import { countedIn, isComplete, isVacancy, scoreIn, termsOf, vacancy, type Row } from './recap.js';

interface Props {
  readonly teams: readonly string[];
  readonly rows: readonly Row[];
  readonly lineUps: LineUps;
  readonly onChange: (rows: readonly Row[]) => void;
}

/** A recap sheet to type into. The caret moves on by itself, so a night is one run of digits. */
export function RecapGrid({ teams, rows, lineUps, onChange }: Props): VNode {
  const { table } = useLeague();
  const numbers = gameNumbers(table);
  const grid = useRef<HTMLDivElement>(null);
  const movedOn = useRef(false);
  const cells = (): HTMLInputElement[] => [...(grid.current?.querySelectorAll<HTMLInputElement>('.cell') ?? [])];
  const step = (from: HTMLInputElement, by: number): void => {
    const all = cells();
    const to = all[all.indexOf(from) + by];
    (to ?? (by === 1 ? from.form?.querySelector<HTMLElement>('[name=reason], [type=submit]') : null))?.focus();
  };
  useLayoutEffect(
    () =>
      cells()
        .find(({ value }) => value === '')
        ?.focus({ preventScroll: true }),
    [],
  );

  const change = (row: Row, to: Partial<Row>): void =>
    onChange(rows.map(each => (each === row ? { ...row, ...to } : each)));
  const type = (
    row: Row,
    game: number,
    { currentTarget: input, inputType }: TargetedInputEvent<HTMLInputElement>,
  ): void => {
    change(row, { cells: numbers.map((_, at) => (at === game ? input.value : (row.cells[at] ?? ''))) });
    movedOn.current = isComplete(input.value) && inputType.startsWith('insert') && input !== cells().at(-1);
    if (movedOn.current) step(input, 1);
  };
  const press = (event: TargetedKeyboardEvent<HTMLInputElement>): void => {
    const { key, shiftKey, currentTarget: input } = event;
    const onward = (key === 'Enter' || key === 'Tab') && !shiftKey;
    const steps = new Map([
      ['Enter', shiftKey ? -1 : 1],
      ['ArrowDown', numbers.length],
      ['ArrowUp', -numbers.length],
    ]);
    if (input.value === '') steps.set('Backspace', -1);
    if (onward && input !== cells().at(-1)) steps.set('Tab', 1);
    // Someone who presses Enter after every score must not skip a cell when the caret has already moved.
    const by = onward && movedOn.current ? 0 : steps.get(key);
    movedOn.current = false;
    if (by === undefined) return;
    event.preventDefault();
    step(input, by);
  };
  const total = (own: readonly Row[], game: number, handicaps: boolean): number =>
    sum(
      own.map(row => {
        const { pins = 0, handicap = 0 } = countedIn(row, game, lineUps) ?? {};
        return pins + (handicaps ? (handicap ?? 0) : 0);
      }),
    );

  const line = (row: Row, index: number): VNode => {
    const who = row.name || `row ${index + 1} of ${row.team}`;
    const absent = row.cells.every((_, game) => scoreIn(row, game) === 'absent');
    const all = (cell: string): string[] => numbers.map(() => cell);
    const rename = (name: string): void => {
      const cells = isVacancy(name) === isVacancy(row.name) ? row.cells : all(isVacancy(name) ? 'V' : '');
      change(row, { name, cells, standIns: undefined });
    };
    const { handicap } = termsOf({ name: row.name }, lineUps);
    return (
      <div key={index} class="recap-row">
        <input
          class="who"
          aria-label={`Bowler ${index + 1} of ${row.team}`}
          list="league-bowlers"
          placeholder="Bowler"
          value={row.name}
          onKeyDown={event => {
            if (event.key !== 'Enter') return;
            event.preventDefault();
            event.currentTarget.parentElement?.querySelector<HTMLElement>('.cell')?.focus();
          }}
          onInput={({ currentTarget }) => rename(currentTarget.value)}
        />
        <button
          type="button"
          class="away"
          tabIndex={-1}
          aria-pressed={absent}
          aria-label={`Absent all night: ${who}`}
          onClick={() => change(row, { cells: all(absent ? '' : 'A') })}
          disabled={isVacancy(row.name)}
        >
          Absent
        </button>
        {table.rules.sheetHandicaps ? (
          <input
            class="hcp"
            aria-label={`Handicap of ${who}`}
            inputMode="numeric"
            value={row.handicap ?? ''}
            onInput={({ currentTarget }) => change(row, { handicap: currentTarget.value })}
          />
        ) : (
          <span class="hcp quiet">{handicap ?? (row.name && 'new')}</span>
        )}
        {numbers.map((number, game) => (
          <input
            key={number}
            class="cell"
            aria-label={`Game ${number} of ${who}`}
            aria-invalid={scoreIn(row, game) === undefined}
            inputMode="numeric"
            enterKeyHint="next"
            autocomplete="off"
            value={row.cells[game] ?? ''}
            onFocus={({ currentTarget }) => currentTarget.select()}
            onInput={event => type(row, game, event)}
            onKeyDown={press}
          />
        ))}
        <span class="series">{sum(numbers.map((_, game) => countedIn(row, game, lineUps)?.pins ?? 0)) || ''}</span>
      </div>
    );
  };
  const totals = (title: string, own: readonly Row[], handicaps: boolean): VNode => {
    const games = numbers.map((_, game) => total(own, game, handicaps));
    return (
      <div class="recap-row totals">
        <span class="title">{title}</span>
        {[...games, sum(games)].map((pins, at) => (
          <span key={at}>{pins || ''}</span>
        ))}
      </div>
    );
  };

  return (
    <div ref={grid} class="stack" style={{ '--games': numbers.length }} onPointerDown={() => (movedOn.current = false)}>
      {teams.map(team => {
        const own = rows.filter(row => row.team === team);
        return (
          <div key={team} role="group" aria-label={team}>
            <div class="recap-row heads">
              <h3>{team}</h3>
              <span class="hcp">Hcp</span>
              {[...numbers, 'Series'].map(head => (
                <span key={head}>{head}</span>
              ))}
            </div>
            {own.map(line)}
            {totals('Pins', own, false)}
            {own.every(row => numbers.every((_, game) => countedIn(row, game, lineUps)?.handicap !== null)) &&
              totals('With hcp', own, true)}
            <div class="row">
              <Button
                icon="plus"
                look="plain"
                onClick={() => onChange([...rows, { team, name: '', cells: numbers.map(() => '') }])}
              >
                Add a bowler
              </Button>
            </div>
          </div>
        );
      })}
      <BowlerNames lineUps={lineUps} />
      <p class="quiet small">
        Type the scores one after another: <kbd>A</kbd> for an absent one, and <kbd>V</kbd> for a vacancy. Type over a
        name for a substitute, or for “{vacancy}”. A row with no scores is left out.
      </p>
    </div>
  );
}

/** What an input with `list="league-bowlers"` offers: the substitutes first. */
export function BowlerNames({ lineUps: { bowlers } }: { readonly lineUps: LineUps }): VNode {
  const names = bowlers.toSorted((a, b) => Number(a.team !== null) - Number(b.team !== null)).map(({ name }) => name);
  return (
    <datalist id="league-bowlers">
      {[vacancy, ...names].map(name => (
        <option key={name} value={name} />
      ))}
    </datalist>
  );
}
