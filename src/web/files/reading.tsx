import type { VNode } from 'preact';
import { useId, useState } from 'preact/hooks';
import type { DateOrder, SheetColumn, SheetOptions, SheetReading } from '../../files/sheets/options.js';
import { Button } from '../ui/button.js';

type Choices = Readonly<Record<string, string>>;

const numbered = (field: string, label: string, count: number): Choices =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [field + (index + 1), `${label} ${index + 1}`]));

const fields: Choices = {
  '': 'Passed over',
  name: 'Bowler',
  total: 'Score',
  date: 'Date',
  week: 'Week',
  set: 'Set',
  game: 'Game number',
  team: 'Team',
  opponent: 'Opponent',
  match: 'Match',
  handicap: 'Handicap',
  absent: 'Absent',
  vacant: 'Vacant',
  league: 'League',
  place: 'Place',
  marks: 'Marks',
  ...numbered('game', 'Game', 8),
  series: 'Series',
  handicapSeries: 'Series with handicap',
  average: 'Average',
  ...numbered('frame', 'Frame', 10),
  frame: 'Frame number',
  ...numbered('ball', 'Ball', 3),
};
const orders: Choices = { dmy: 'Day first', mdy: 'Month first' };
const encodings = [
  'utf-8',
  'windows-1252',
  'windows-1250',
  'windows-1251',
  'macintosh',
  'shift_jis',
  'euc-kr',
  'gb18030',
  'big5',
];

interface Props {
  readonly reading: SheetReading;
  readonly options: SheetOptions;
  readonly onChange: (options: SheetOptions) => void;
}

/** How a sheet was understood, and the means to say otherwise. */
export function Reading({ reading, options, onChange }: Props): VNode {
  const { layout, encoding, dateOrder, columns, notes, problem } = reading;
  const [open, setOpen] = useState(problem !== undefined || notes.length > 0);
  const passedOver = columns.filter(({ field }) => !field).map(({ header }) => header);
  const facts = [layout, encoding, dateOrder && orders[dateOrder]?.toLowerCase()].filter(Boolean);
  const assign = ({ header, field }: SheetColumn, next: string): void => {
    const others = Object.entries(options.columns ?? {}).filter(([, named]) => named !== header);
    // Left unsaid, a column would go back to the field that its name suggests.
    const columns = { ...Object.fromEntries(others), ...(field && { [field]: '' }), ...(next && { [next]: header }) };
    onChange({ ...options, columns });
  };

  return (
    <section class="card stack">
      {problem && (
        <div class="notice bad stack tight" role="alert">
          <strong>
            This file cannot be read as it stands.{columns.length > 0 && ' Say below which column is which.'}
          </strong>
          {/* The flags at its end are for the terminal. */}
          <p class="small">{problem.replace(/ Its columns are .*|(?<=\.) [^.]*--column.*/s, '')}</p>
        </div>
      )}
      <details class="reading" open={open} onToggle={event => setOpen(event.currentTarget.open)}>
        <summary>
          <strong>How it was read</strong> <span class="quiet">{facts.join(' · ')}</span>
          {passedOver.length > 0 && !open && (
            <span class="quiet small passed-over">
              Passed over: {passedOver.slice(0, 12).join(', ')}
              {passedOver.length > 12 && ` and ${passedOver.length - 12} more`}
            </span>
          )}
        </summary>
        <div class="stack">
          {notes.map(note => (
            <p key={note} class="notice caution small">
              {note.replace(/Give --date-order.*/, 'Choose the date order below.')}
            </p>
          ))}
          <div class="mapping">
            {columns.map((column, index) => (
              <Select
                key={index}
                label={column.header}
                hint={column.example || '–'}
                choices={fields}
                value={column.field ?? ''}
                onChange={next => assign(column, next)}
              />
            ))}
          </div>
          <div class="mapping">
            <Select
              label="Date order"
              choices={{ '': 'Detected', ...orders }}
              value={options.dateOrder ?? ''}
              onChange={order => onChange({ ...options, dateOrder: (order || undefined) as DateOrder })}
            />
            {encoding && (
              <Select
                label="Encoding"
                choices={{ '': 'Detected', ...Object.fromEntries(encodings.map(name => [name, name])) }}
                value={options.encoding ?? ''}
                onChange={name => onChange({ ...options, encoding: name || undefined })}
              />
            )}
          </div>
          <div class="row">
            <Button onClick={() => onChange({})}>Start afresh</Button>
            <p class="quiet small">This browser remembers the columns and date order for sheets with these headers.</p>
          </div>
        </div>
      </details>
    </section>
  );
}

interface SelectProps {
  readonly label: string;
  readonly hint?: string;
  readonly choices: Choices;
  readonly value: string;
  readonly onChange: (value: string) => void;
}

function Select({ label, hint, choices, value, onChange }: SelectProps): VNode {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={event => onChange(event.currentTarget.value)}>
        {Object.entries({ ...choices, [value]: choices[value] ?? value }).map(([choice, text]) => (
          <option key={choice} value={choice}>
            {text}
          </option>
        ))}
      </select>
      {hint && <p class="quiet small">{hint}</p>}
    </div>
  );
}
