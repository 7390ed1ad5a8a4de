import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Segments } from '../ui/segments.js';
import { Table, type Column } from '../ui/table.js';
import type { PlacesLine } from './places-layout.js';
import { PlacesPlot, type Places } from './places-plot.js';

const forms = [
  [false, 'Chart'],
  [true, 'Table'],
] as const;

interface Props extends Places {
  readonly title: string;
  /** Beside the title. */
  readonly note?: string | undefined;
  /** What each line is, such as `Team`. */
  readonly who: string;
}

/** Places after each week, as a chart or as the table behind it. */
export function PlacesChart({ title, note, who, ...places }: Props): VNode | null {
  const [asTable, setAsTable] = useState(false);
  if (places.weeks.length < 2 || places.lines.length < 2) return null;
  return (
    <section class="card stack tight places" aria-label={title}>
      <header class="row apart">
        <h2>
          {title} {note && <small class="quiet">{note}</small>}
        </h2>
        <div class="unprinted">
          <Segments<boolean> label="Shown as" options={forms} value={asTable} onChange={setAsTable} />
        </div>
      </header>
      {asTable ? <PlacesTable title={title} who={who} {...places} /> : <PlacesPlot {...places} />}
    </section>
  );
}

function PlacesTable({ title, who, weeks, lines, segmentsFrom = [] }: Props): VNode {
  const columns = weeks.map(({ long }, column): Column<PlacesLine> => [
    segmentsFrom.includes(column) ? `${long}, new segment` : long,
    line => {
      const place = line.places[column] ?? null;
      if (place === null) return null;
      const isShared = lines.some(other => other !== line && other.places[column] === place);
      return (
        <>
          {place} {isShared && <small class="quiet">tied</small>}{' '}
          {column === line.goneFrom && <small class="quiet">withdrawn</small>}
        </>
      );
    },
  ]);
  return <Table label={`${title}, as a table`} rows={lines} heading={[who, ({ name }) => name]} columns={columns} />;
}
