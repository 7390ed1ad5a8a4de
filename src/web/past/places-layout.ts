export interface PlacesLine {
  readonly name: string;
  /** One for each week. Null before they had joined. */
  readonly places: readonly (number | null)[];
  /** The index of the first week without them, if they have quit. They keep a place. */
  readonly goneFrom?: number | undefined;
}

/** A place that several share in one week. It covers one row for each of them. */
export interface Tie {
  readonly column: number;
  readonly firstRow: number;
  readonly lastRow: number;
}

export interface PlacesLayout {
  /** By line and then by week, from 1. */
  readonly rows: readonly (readonly (number | null)[])[];
  readonly ties: readonly Tie[];
  /** Whether there is one more row than lines, for all the places that are lower still. */
  readonly hasLowerRow: boolean;
}

/** Gives those who are level neighbouring rows, so that no line hides another. */
export function layOut(lines: readonly PlacesLine[], weeks: number): PlacesLayout {
  const lowerRow = lines.length + 1;
  const rows = lines.map((): (number | null)[] => []);
  const ties: Tie[] = [];
  for (let column = 0; column < weeks; column++) {
    const sharing = new Map<number, number>();
    for (const [index, { places }] of lines.entries()) {
      const place = places[column] ?? null;
      const earlier = place === null ? 0 : (sharing.get(place) ?? 0);
      rows[index]?.push(place === null ? null : Math.min(place + earlier, lowerRow));
      if (place !== null) sharing.set(place, earlier + 1);
    }
    for (const [place, count] of sharing)
      if (count > 1 && place < lowerRow)
        ties.push({ column, firstRow: place, lastRow: Math.min(place + count - 1, lowerRow) });
  }
  return { rows, ties, hasLowerRow: rows.some(own => own.includes(lowerRow)) };
}
