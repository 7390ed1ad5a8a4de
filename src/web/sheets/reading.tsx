import type { VNode } from 'preact';
import { useId, useState } from 'preact/hooks';
import { withAnswer } from '../../errors/question.js';
import type { DateOrder, SheetOptions, SheetReading } from '../../files/sheets/options.js';
import { Button } from '../ui/button.js';
import { Questions } from '../ui/questions.js';
import { fieldGroups, fieldOf, restInOrder, withField, type Choices } from './column-fields.js';
import { withoutFlags } from './without-flags.js';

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
  const { layout, encoding, dateOrder, columns, notes, problem, questions = [] } = reading;
  const [open, setOpen] = useState((problem !== undefined && (!layout || questions.length === 0)) || notes.length > 0);
  const passedOver = columns.filter(({ field }) => !field).map(({ header }) => header);
  const facts = [layout, encoding, dateOrder && orders[dateOrder]?.toLowerCase()].filter(Boolean);
  const rest = restInOrder(columns, options.columns);

  return (
    <section class="card stack">
      {problem && questions.length === 0 && (
        <div class="notice bad stack tight" role="alert">
          <strong>
            This file cannot be read as it stands.{columns.length > 0 && ' Say below which column is which.'}
          </strong>
          {/* The line above says what its first sentence does, and the choices below list the headers. */}
          <p class="small">
            {withoutFlags(problem).replace(/^.*?as a score sheet\. | (Expected a column|Its columns are) .*/gs, '')}
          </p>
        </div>
      )}
      <Questions questions={questions} onAnswer={choice => onChange(withAnswer(options, choice))} />
      {options.answers && (
        <div class="row">
          <Button onClick={() => onChange({ ...options, answers: undefined })}>Change my answers</Button>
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
              {withoutFlags(note)}
            </p>
          ))}
          {rest && (
            <div class="row">
              <Button look="primary" onClick={() => onChange({ ...options, columns: { ...options.columns, ...rest } })}>
                Name the following columns in order
              </Button>
            </div>
          )}
          <div class="mapping">
            {columns.map((column, index) => (
              <Select
                key={index}
                label={column.header}
                hint={column.example || '–'}
                groups={fieldGroups}
                value={fieldOf(column, options.columns)}
                onChange={next => onChange({ ...options, columns: withField(options.columns, column, next) })}
              />
            ))}
          </div>
          <div class="mapping">
            <Select
              label="Date order"
              groups={{ '': { '': 'Detected', ...orders } }}
              value={options.dateOrder ?? ''}
              onChange={order => onChange({ ...options, dateOrder: (order || undefined) as DateOrder })}
            />
            {encoding && (
              <Select
                label="Encoding"
                groups={{ '': { '': 'Detected', ...Object.fromEntries(encodings.map(name => [name, name])) } }}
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
  /** By heading. The first has none. */
  readonly groups: Readonly<Record<string, Choices>>;
  readonly value: string;
  readonly onChange: (value: string) => void;
}

function Select({ label, hint, groups, value, onChange }: SelectProps): VNode {
  const id = useId();
  const optionsOf = (choices: Choices): VNode[] =>
    Object.entries(choices).map(([choice, text]) => (
      <option key={choice} value={choice}>
        {text}
      </option>
    ));
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={event => onChange(event.currentTarget.value)}>
        {Object.entries(groups).map(([heading, choices]) =>
          heading ? (
            <optgroup key={heading} label={heading}>
              {optionsOf(choices)}
            </optgroup>
          ) : (
            optionsOf(choices)
          ),
        )}
        {!Object.values(groups).some(choices => value in choices) && optionsOf({ [value]: value })}
      </select>
      {hint && <p class="quiet small">{hint}</p>}
    </div>
  );
}
