import type { Event } from '../domain/decider.js';
import { canonical } from '../history/chain.js';
import { sameJson } from '../io/json.js';

export interface Difference {
  /** Completes "Revision N …". */
  readonly what: string;
  readonly recorded?: number;
  readonly computed?: number;
}

/** How a recorded event differs from the one that the rules give in its place. Either may be missing. */
export function differenceOf(recorded: Event | undefined, decided: Event | undefined): Difference | undefined {
  if (!recorded) return decided && { what: `ends its command, but the rules go on to give ${serialise(decided)}` };
  if (!decided) return { what: `records ${serialise(recorded)}, but the rules give no such event` };
  if (recorded.type !== decided.type) {
    return { what: `records ${serialise(recorded)}, but the rules give ${serialise(decided)}` };
  }
  if (sameJson(recorded.data, decided.data)) return undefined;

  const was = fields(recorded);
  const right = fields(decided);
  const wrong = [...new Set([...right.keys(), ...was.keys()])].filter(key => !sameJson(was.get(key), right.get(key)));
  const list = (values: ReadonlyMap<string, unknown>): string =>
    wrong.map(key => (values.get(key) === undefined ? `no ${key}` : `${key} ${brief(values.get(key))}`)).join(' and ');
  const what = `records ${recorded.type} with ${list(was)}, but the rules give ${list(right)}`;
  const found = was.get(wrong[0] ?? '');
  const due = right.get(wrong[0] ?? '');
  return typeof found === 'number' && typeof due === 'number' ? { what, recorded: found, computed: due } : { what };
}

export function brief(value: unknown): string {
  const text = canonical([value]).slice(1, -1);
  return text.length > 160 ? `${text.slice(0, 160)}…` : text;
}

function fields({ data }: Event): ReadonlyMap<string, unknown> {
  return new Map<string, unknown>(Object.entries(data));
}

function serialise({ type, data }: Event): string {
  return `${type} ${brief(data)}`;
}
