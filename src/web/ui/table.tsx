import type { ComponentChildren, VNode } from 'preact';

export type Column<Row> = readonly [title: string, cell: (row: Row) => ComponentChildren];

interface Props<Row> {
  readonly label: string;
  readonly rows: readonly Row[];
  /** The column that names each row. The others hold figures. */
  readonly heading: Column<Row>;
  readonly columns: readonly Column<Row>[];
}

export function Table<Row>({ label, rows, heading: [title, nameOf], columns }: Props<Row>): VNode {
  return (
    <div class="table-scroll" role="region" aria-label={label} tabIndex={0}>
      <table>
        <thead>
          <tr>
            <th scope="col">{title}</th>
            {columns.map(([text]) => (
              <th key={text} scope="col" class="number">
                {text}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index}>
              <th scope="row">{nameOf(row)}</th>
              {columns.map(([text, cell]) => (
                <td key={text} class="number">
                  {cell(row) ?? '–'}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
